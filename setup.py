"""Maps the C, the templates and the games' art into the package, beside the Python."""

from setuptools import find_packages, setup

DATA_FOLDERS = {"gbforge_rom_src": "rom_src", "gbforge_game_assets": "assets"}

setup(
    packages=[*find_packages("tools"), *DATA_FOLDERS],
    package_dir={"gbforge": "tools/gbforge", **DATA_FOLDERS},
    package_data={"": ["**/*", "**/.gitignore"]},
    exclude_package_data={"": ["*/build/*", "*/__pycache__/*", "*.pyc"]},
    include_package_data=False,
    # setuptools' scratch space must not be build/, which holds the ROMs.
    options={"build": {"build_base": "build/.wheel"}},
)
