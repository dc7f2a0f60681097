# Yarn 1 as npm installs it globally, Yarn 4 as Corepack fetches it, and for each a lockfile and a cache to install from.
npm install --silent --global --prefix "$PREFIX/global" yarn@1.22.22
npm install --silent --global --prefix "$PREFIX/corepack" corepack@0.34.0
registry=$(npm config get registry)

mkdir classic berry
echo '{ "name": "timeouts", "private": true, "dependencies": { "ms": "2.1.3" } }' | tee classic/package.json > berry/package.json
(cd classic && ../global/bin/yarn install --silent --registry "$registry" --cache-folder "$PREFIX/home/.cache/yarn")

cd berry
export COREPACK_HOME="$PREFIX/home/.cache/node/corepack" COREPACK_ENABLE_DOWNLOAD_PROMPT=0
export YARN_GLOBAL_FOLDER="$PREFIX/home/.yarn/berry" YARN_NPM_REGISTRY_SERVER="${registry%/}"
export YARN_ENABLE_TELEMETRY=0 YARN_ENABLE_IMMUTABLE_INSTALLS=0
../corepack/bin/corepack use yarn@4.19.0 >/dev/null
