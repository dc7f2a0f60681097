# tox, and the wheels from which it makes its environments offline. Needs Python 3.10 or later.
python3 -m venv env
env/bin/pip install --quiet --disable-pip-version-check tox==4.71.1
env/bin/pip download --quiet --disable-pip-version-check --dest wheels pytest==9.2.0 flit_core==3.12.0
mkdir bin
ln -s ../env/bin/tox bin/
