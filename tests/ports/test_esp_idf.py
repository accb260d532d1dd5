"""The ESP-IDF component on a stand-in for its CMake commands, and under its own Python tools."""

import shutil

import pytest

from motecrypt import __version__
from tests.ports.rtos import support
from tests.support.manual import snippets
from tests.support.marks import sweep
from tests.support.vectors import ROOT

IDF = {"IDF_PATH": str(support.STAND_INS / "esp-idf")}
LISTS, MAIN_LISTS, DEFAULTS, MAIN = snippets("esp-idf.md", __file__)
CHOSEN = {"MOTE_PRESET": "MOTE_PRESET_FAST", "MOTE_UNROLL": "2", "MOTE_COMB_POINTS": "16"}
KCONFIG_TOOLS = "esp-idf-kconfig==3.14.0"


@pytest.fixture
def app(tmp_path):
    files = {"CMakeLists.txt": LISTS, "sdkconfig.defaults": DEFAULTS}
    files |= {"main/CMakeLists.txt": MAIN_LISTS, "main/main.c": MAIN}
    support.write_files(tmp_path / "app", files)
    (tmp_path / "app/components").mkdir()
    return tmp_path / "app"


def test_sdkconfig_configures_c_and_assembly(app):
    (app / "components/motecrypt").symlink_to(ROOT)
    support.check_configured(support.cmake_commands(app, **IDF), app, "main.c", CHOSEN)


def test_a_component_may_still_add_the_plain_library(app):
    lines = f"""set(MOTE_UNROLL 2)
add_subdirectory({ROOT} plain)
target_link_libraries(${{COMPONENT_LIB}} PRIVATE motecrypt::motecrypt)"""
    support.write_files(app, {"main/CMakeLists.txt": MAIN_LISTS + lines, "sdkconfig.defaults": ""})
    assert "-x" in support.cmake_commands(app, **IDF)[support.KERNEL]


def resolve(app, settings):
    """Replaces sdkconfig.defaults by what ESP-IDF's tool makes of these settings."""
    (app / "given").write_text(settings)
    words = "--kconfig components/motecrypt/Kconfig --defaults given --output config resolved"
    support.tool(KCONFIG_TOOLS)("-m", "kconfgen", *words.split(), cwd=app, IDF_TARGET="esp32c3")
    (app / "resolved").rename(app / "sdkconfig.defaults")


@sweep
def test_the_packed_component_is_whole(app, tmp_path):
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "build")
    )
    quiet = {"IDF_COMPONENT_CHECK_NEW_VERSION": "0", "IDF_COMPONENT_CACHE_PATH": str(tmp_path)}
    compote = "-c", "from idf_component_manager.cli import safe_cli; safe_cli()"
    manager = support.tool("idf-component-manager==3.1.2")
    manager(*compote, "component", "pack", "--name=motecrypt", cwd=source, **quiet)
    shutil.unpack_archive(
        source / f"dist/motecrypt_{__version__}.tgz", app / "components/motecrypt"
    )
    folders = {path.name for path in (app / "components/motecrypt").iterdir() if path.is_dir()}
    assert folders == {"cmake", "ports", "src"}

    resolve(app, DEFAULTS)
    support.check_configured(support.cmake_commands(app, **IDF), app, "main.c", CHOSEN)
    assert support.cmake_and_run(app, **IDF).endswith("\nkey: done\n")


@sweep
@pytest.mark.parametrize(("loud", "inversion"), [("n", "DIVSTEP"), ("y", "EUCLID")])
def test_a_variable_time_value_needs_the_loud_switch(loud, inversion, app):
    (app / "components/motecrypt").symlink_to(ROOT)
    resolve(app, f"{DEFAULTS}CONFIG_MOTE_INVERSION_EUCLID=y\nCONFIG_MOTE_UNSAFE_VARTIME={loud}\n")
    macros = CHOSEN | {
        "MOTE_INVERSION": f"MOTE_INVERSION_{inversion}",
        "MOTE_UNSAFE_VARTIME": str(int(loud == "y")),
    }
    support.check_configured(support.cmake_commands(app, **IDF), app, "main.c", macros)


@sweep
def test_the_menu_passes_the_style_checker(tmp_path):
    files = "Kconfig", "cmake/gen/Kconfig.switches"
    printed = support.tool(KCONFIG_TOOLS)(
        "-m", "kconfcheck", *files, cwd=support.checkout(tmp_path)
    )
    assert printed.count("OK") == len(files)
