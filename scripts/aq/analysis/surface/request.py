"""What to interpolate, and how. The command imports this, so it needs only the standard library."""

from dataclasses import dataclass

METHODS = {"kriging": "ordinary kriging", "idw": "inverse distance"}
DEFAULT_MAX_KM = 50.0


@dataclass(frozen=True)
class Request:
    what: str  # a standard, for its design value, or a parameter, for its mean
    year: int | None = None  # a design value's last year, or a mean's year
    start: str | None = None  # a mean's first and last days, as YYYY-MM-DD
    end: str | None = None
    method: str = "kriging"
    max_km: float = DEFAULT_MAX_KM
    cell_km: float | None = None

    @property
    def unusual_settings(self) -> list[str]:
        """Such as `max30km`. They are part of a surface's name, so unlike ones never share it."""
        reach = [f"max{self.max_km:g}km"] if self.max_km != DEFAULT_MAX_KM else []
        return reach + ([f"cell{self.cell_km:g}km"] if self.cell_km else [])
