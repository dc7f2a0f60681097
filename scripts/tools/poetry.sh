# Poetry, a lockfile, and the wheels that it names. Needs Python 3.10 or later.
python3 -m venv env
env/bin/pip install --quiet --disable-pip-version-check poetry==2.5.4
mkdir bin project
ln -s ../env/bin/poetry bin/

cd project
cat > pyproject.toml <<'TOML'
[build-system]
requires = ["poetry-core"]
build-backend = "poetry.core.masonry.api"

[project]
name = "prices"
version = "1.0.0"
requires-python = ">=3.10"

[tool.poetry.group.dev.dependencies]
pytest = "9.2.0"
TOML
export POETRY_CACHE_DIR="$PREFIX/cache" POETRY_KEYRING_ENABLED=false
../bin/poetry lock --quiet
../bin/poetry show --no-ansi --format json |
  python3 -c 'import json, sys; [print(p["name"] + "==" + p["version"]) for p in json.load(sys.stdin)]' > locked.txt
../env/bin/pip download --quiet --disable-pip-version-check --dest ../wheels --requirement locked.txt
