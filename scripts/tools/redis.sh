# A database for tests to reach on loopback. Needs micromamba: https://mamba.readthedocs.io
micromamba create --yes --quiet --prefix "$PREFIX/env" --override-channels --channel conda-forge redis-server=8.8.0
mkdir bin
ln -s ../env/bin/redis-server bin/
