"""Where the config file, the dropped-in plugins and the database live."""

from collections.abc import Sequence
from pathlib import Path

from pegbox.core import plugins
from pegbox.errors import UserError


def config_file(chosen: Path | None) -> Path:
    if chosen:
        return chosen
    import platformdirs  # here, since a kiosk names both of its places

    return platformdirs.user_config_path("pegbox", appauthor=False) / "config.toml"


def data_folder(chosen: Path | None) -> Path:
    if chosen:
        return chosen
    import platformdirs

    return platformdirs.user_data_path("pegbox", appauthor=False)


def find_sources(config: Path | None, files: Sequence[Path]) -> list[plugins.Source]:
    """The installed plugins, those of --plugin, and those in the folder beside the config file."""
    for path in files:
        if path.suffix != ".py" or not path.is_file():
            raise UserError(f"--plugin {path}: there is no such Python file. Give the path of a .py file.")
    dropped = (config_file(config).parent / "plugins").glob("*.py")
    return plugins.find([*files, *sorted(path for path in dropped if path.name[0] not in "._")])
