# uv, a Python for it to manage, and a lockfile and a cache to install from. Needs micromamba: https://mamba.readthedocs.io
micromamba create --yes --quiet --prefix "$PREFIX/python" --override-channels --channel conda-forge python=3.12.11
python/bin/python -m pip install --quiet --disable-pip-version-check --root-user-action ignore --target package uv==0.14.0
ln -s package/bin bin

mkdir -p project/src/prices
cd project
touch src/prices/__init__.py
cat > pyproject.toml <<'TOML'
[build-system]
requires = ["flit_core==3.12.0"]
build-backend = "flit_core.buildapi"

[project]
name = "prices"
version = "1.0.0"
description = "Adds up a cart."
requires-python = ">=3.12"

[dependency-groups]
dev = ["pytest==9.2.0"]
TOML
../bin/uv sync --quiet --python "$PREFIX/python/bin/python" --cache-dir "$PREFIX/cache"
