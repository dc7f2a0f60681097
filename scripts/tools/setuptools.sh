# The wheels from which a test builds and tests a C extension offline. Needs Python 3.10 with its headers, and a C compiler.
python3 -m venv .
bin/pip download --quiet --disable-pip-version-check --dest wheels pytest==9.2.0 setuptools==84.2.1
