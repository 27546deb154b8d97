"""dbt's target `neon`, which has no field for a URL."""

import os
import re
from collections.abc import Sequence
from itertools import pairwise

from aq.core.environment import environment
from aq.core.errors import AqError
from aq.core.study import Study
from aq.dbt_run import runner
from aq.dbt_run.steps import QUIETLY, Run, Step
from aq.publish.address import Address

NAME = "neon"

# What profiles.yml reads. dbt keeps a DBT_ENV_SECRET_ variable out of its logs and artifacts.
_PROFILE_VARIABLES = {
    "host": "AQ_NEON_HOST",
    "port": "AQ_NEON_PORT",
    "user": "AQ_NEON_USER",
    "dbname": "AQ_NEON_DATABASE",
    "password": "DBT_ENV_SECRET_AQ_NEON_PASSWORD",
}


def is_named_in(arguments: Sequence[str]) -> bool:
    """Whether dbt, given these arguments, would use the target."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    targets = [value for option, value in pairwise(words) if option in ("--target", "-t")]
    return (targets[-1] if targets else os.environ.get("DBT_TARGET")) == NAME


def invoke(study: Study, address: Address, arguments: Sequence[str], token: str = "") -> Run:
    """Run any dbt command. Without the token of a staged plan, none changes what is published."""
    with environment(_variables(address) | {"AQ_PUBLISH_TOKEN": token}):
        return runner.invoke(study, arguments, target_folder=NAME)


def _variables(address: Address) -> dict[str, str]:
    parameters = {"password": os.environ.get("PGPASSWORD", ""), **address.parameters}
    # libpq reads the options that dbt does not know, such as channel_binding, from PG variables.
    variables = {
        _PROFILE_VARIABLES.get(name, f"PG{name.replace('_', '').upper()}"): value
        for name, value in parameters.items()
    }
    return variables | {
        "PGCLIENTENCODING": "utf8",
        "DBT_WARN_ERROR_OPTIONS": '{"silence": ["UnusedResourceConfigPath"]}',
    }


def test_and_apply(study: Study, address: Address, token: str) -> None:
    """Have dbt test what was staged under the token, and apply it if all tests pass."""
    from aq.publish.database import FullError

    arguments = ["build", f"--target={NAME}", "--no-populate-cache", *QUIETLY]
    run = invoke(study, address, arguments, token)
    if run.is_success:
        return
    causes = [_cause(step) for step in run.steps if step.has_failed]
    cause = "\n".join(dict.fromkeys(causes)) or str(run.error)
    if full := re.search(r"SQLSTATE 53100 at (\S+): (.*)", cause):
        raise FullError(full[1], full[2])
    raise AqError(
        f"Publishing to {address} failed: {cause}\n"
        "Readers still see a complete set of tables. Run `aq publish` again."
    )


def _cause(step: Step) -> str:
    if step.status == "fail":
        return f"the staged rows did not pass the test {step.node['name']}."
    message = re.sub(r"^\s*(\w+ Error.*\n\s*)+", "", step.message)
    return re.split(r"\n\s*(CONTEXT:|QUERY:|compiled code at)", message)[0]
