# Bun, from its makers' package on npm, with a lockfile and a cache to install from.
echo '{ "private": true }' > package.json
npm install --silent --save-exact bun@1.5.0
mkdir -p home/.bun/bin project
cp -L node_modules/.bin/bun home/.bun/bin/bun

cd project
echo '{ "name": "timeouts", "private": true, "dependencies": { "ms": "2.1.3" } }' > package.json
BUN_INSTALL_CACHE_DIR="$PREFIX/home/.bun/install/cache" ../home/.bun/bin/bun install --silent
