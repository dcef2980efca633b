"""A machine's time zone gets a name, or is refused by the name of the setting."""

import time
from datetime import datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from config.errors import Mistake
from config.loading import parse_settings


@pytest.fixture
def zone_under():
    """Gives the zone of a config that names none, on a machine with this TZ."""
    with pytest.MonkeyPatch.context() as patch:

        def zone_under(variable):
            patch.setenv("TZ", variable)
            time.tzset()
            return parse_settings("").zone

        yield zone_under
    time.tzset()


def winter_and_summer(zone):
    by_name = ZoneInfo(str(zone))
    year = datetime.now(by_name).year + 1
    offsets = (datetime(year, month, 15, tzinfo=by_name).utcoffset() for month in (1, 7))
    return [offset / timedelta(hours=1) for offset in offsets]


@pytest.mark.parametrize(
    ("variable", "hours"),
    [
        (":Asia/Tokyo", [9, 9]),
        ("CET-1CEST,M3.5.0,M10.5.0/3", [1, 2]),
        ("GMT0BST,M3.5.0/1,M10.5.0", [0, 1]),
        ("IST-5:30", [5.5, 5.5]),
        ("<-03>3", [-3, -3]),
        ("UTC0", [0, 0]),
    ],
)
def test_a_rule_gets_the_name_of_a_zone_with_the_same_clock(zone_under, variable, hours):
    assert winter_and_summer(zone_under(variable)) == hours


@pytest.mark.parametrize("name", ["Europe/London", "America/New_York", "Australia/Sydney"])
@pytest.mark.parametrize("file_name", ["localtime", "UTC"])
def test_a_file_is_known_by_what_it_holds(zone_under, tmp_path, name, file_name):
    (tmp_path / file_name).write_bytes((files("tzdata") / "zoneinfo" / name).read_bytes())
    assert str(zone_under(str(tmp_path / file_name))) == name


@pytest.mark.parametrize("variable", ["Europe/Berln", "Europe", "ODD-1:23", "/no/such/zone"])
def test_a_zone_like_no_other_is_refused_unless_the_config_names_one(zone_under, variable):
    with pytest.raises(Mistake, match="`timezone`"):
        zone_under(variable)
    assert str(parse_settings('timezone = "Asia/Tokyo"').zone) == "Asia/Tokyo"


@pytest.mark.parametrize("stored", ["local", "office-zone", "", "/etc/localtime", "Europe"])
def test_a_stored_name_that_is_no_zone_means_the_configured_zone(stored):
    settings = parse_settings('timezone = "Asia/Tokyo"')
    assert str(settings.zone_named(stored)) == "Asia/Tokyo"
    assert str(settings.zone_named("Europe/Paris")) == "Europe/Paris"
