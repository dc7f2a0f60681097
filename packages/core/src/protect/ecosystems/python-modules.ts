/** The standard library, in lower case. Some of these are loaded, or tried, before any code of the project. */
const STANDARD = `
  __future__ _asyncio _bisect _bz2 _contextvars _csv _datetime _decimal _elementtree _hashlib _heapq _json _lzma
  _opcode _pickle _posixsubprocess _pydecimal _queue _random _socket _sqlite3 _ssl _strptime _struct _typing _uuid
  abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect
  builtins bz2 calendar cgi cgitb cmath cmd code codecs codeop collections colorsys compileall compression
  concurrent configparser contextlib contextvars copy copyreg cprofile csv ctypes curses dataclasses datetime dbm
  decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput
  fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac
  html http imaplib imghdr imp importlib inspect io ipaddress itertools json keyword linecache locale logging lzma
  mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nntplib nt ntpath
  nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pkgutil platform
  plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue
  quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil
  signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat
  statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib
  tempfile termios textwrap threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty
  turtle types typing unicodedata unittest urllib uuid venv warnings wave weakref webbrowser winreg winsound wsgiref
  xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`;

/** Runners, what they import as they start, and libraries that checks lean on. */
const INSTALLED = `
  pytest _pytest pluggy py iniconfig packaging pygments exceptiongroup tomli colorama typing_extensions org
  pytest_cov pytest_asyncio pytest_mock xdist execnet anyio hypothesis mock coverage nose2 tox nox pip setuptools
  mypy pyright ruff flake8 pycodestyle pyflakes pylint black isort yaml jsonschema toml lxml numpy pandas scipy
  pydantic requests dateutil`;

export const WELL_KNOWN_MODULES: ReadonlySet<string> = new Set(`${STANDARD} ${INSTALLED}`.trim().split(/\s+/));
