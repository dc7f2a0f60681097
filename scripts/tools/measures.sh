# The tools of the recipes in docs/improve.md.
echo '{ "private": true }' > package.json
npm install --silent --save-exact esbuild@0.28.2 c8@10.1.3 typescript@7.1.2
ln -s node_modules/.bin bin
