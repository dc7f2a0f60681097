# Anthropic's sandbox library, whose Seatbelt profile ours is compared with.
npm install --prefix "$PREFIX" --no-audit --no-fund --loglevel=error @anthropic-ai/sandbox-runtime@0.0.78
