"""What `aq fill` prints."""

from aq.analysis.fill.gaps import LONGEST_GAP
from aq.core.console import counted
from aq.core.parameters import NOT_CRITERIA
from aq.core.study import Study
from aq.marts.formats import short_table
from aq.marts.session import open_session

_BY_PARAMETER = f"""
    select
        pollutant_name as parameter, parameter_code as code, n_hours_filled as filled,
        n_hours_tested as tested, printf('%.3g', rmse) as rmse, units,
        printf('%.2f', rmse_ratio) as rmse_ratio, printf('%.0f%%', 100 * coverage) as coverage
    from fill_accuracy
    where method = 'aq' and shortest_gap = 1 and longest_gap = {LONGEST_GAP}
    order by pollutant_group in {NOT_CRITERIA}, parameter_code, units
"""


def summary(study: Study) -> str:
    with open_session(study) as session:
        [(n_filled,)] = session.connection.execute(
            "select count(*) from pollutant_hourly_filled where is_filled"
        ).fetchall()
        simulated = " of simulated data" if session.lake and session.lake.simulated else ""
        text = f"Filled {counted(n_filled, 'hour')}{simulated}."
        if len(scores := session.connection.sql(_BY_PARAMETER)):
            text += (
                " In measured hours that were hidden for a test:\n"
                + short_table(scores)
                + "\nrmse_ratio is our error over that of the best of linear interpolation, k-NN "
                "and MICE.\ncoverage is how often the 90% interval held. fill_accuracy has the "
                "rest."
            )
    return text
