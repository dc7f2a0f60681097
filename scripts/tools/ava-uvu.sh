# Two more JavaScript test runners, and two programs that package scripts put before a runner.
echo '{ "private": true }' > package.json
npm install --silent --save-exact ava@6.4.1 uvu@0.5.6 c8@10.1.3 cross-env@7.0.3
ln -s node_modules/.bin bin
