name: reading-level-gate
description: Bring the mean sentence length of a post down to 25 words or fewer, without losing what it says.
pattern: evaluator-optimizer
role: [content]
rung: L1
inputs:
  post: { path: seed/post.md }
settings:
  max_mean_words: { type: number, default: 25, min: 1, description: The highest mean number of words in a sentence }
runner:
  default: stub
gate:
  kind: checker
