# uv, a Python for it to manage, and wheels to install from. Needs micromamba: https://mamba.readthedocs.io
micromamba create --yes --quiet --prefix "$PREFIX/python" --override-channels --channel conda-forge python=3.12.11
python/bin/python -m pip install --quiet --disable-pip-version-check --root-user-action ignore --target package uv==0.14.0
ln -s package/bin bin
python/bin/python -m pip download --quiet --disable-pip-version-check --dest wheels pytest==9.2.0 flit_core==3.12.0 colorama==0.4.6
