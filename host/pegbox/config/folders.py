"""Where the config file, the dropped-in plugins and the database live."""

from pathlib import Path


def config_file(chosen: Path | None) -> Path:
    if chosen:
        return chosen
    import platformdirs  # here, since a kiosk names both of its places

    return platformdirs.user_config_path("pegbox", appauthor=False) / "config.toml"


def plugin_folder(chosen_config: Path | None) -> Path:
    return config_file(chosen_config).parent / "plugins"


def data_folder(chosen: Path | None) -> Path:
    if chosen:
        return chosen
    import platformdirs

    return platformdirs.user_data_path("pegbox", appauthor=False)
