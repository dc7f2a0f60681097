name: alt-text-present
description: Give every image in a Markdown post alt text that describes it.
pattern: evaluator-optimizer
role: [content]
rung: L1
inputs:
  post: { path: seed/post.md }
settings:
  placeholders:
    type: list
    default:
      [
        alt,
        alt text,
        image,
        img,
        picture,
        photo,
        figure,
        screenshot,
        untitled,
        image description,
        enter image description here,
      ]
    description: Alt text that does not count, with or without a number
  allow_decorative:
    type: boolean
    default: true
    description: Whether an img tag may have alt="", which marks it as decoration
runner:
  default: stub
gate:
  kind: checker
