name: kustc
description: Judge what a change does to the manifests that a repository deploys.

inputs:
  path:
    description: The folder to review, relative to the workspace.
    default: .
  base:
    description: >-
      The git revision to compare with. It is fetched from origin if the clone lacks it.
      By default it follows from the event.
    default: ""
  flags:
    description: Flags for `kustc review`, separated by white space.
    default: ""
  check-flags:
    description: More of them, such as --ignore.
    default: ""
  sarif:
    description: A file to which the new findings are written as SARIF.
    default: ""
  comment:
    description: Whether to keep the report in a comment on the pull request, as true or false.
    default: "false"
  comment-key:
    description: Tells apart the comments of several jobs. By default it is the path.
    default: ""
  token:
    description: The token for the comment. It must be able to write to pull requests.
    default: ${{ github.token }}
  kustc:
    description: An installed kustc. Without one, the action's release is downloaded, or else compiled.
    default: ""

outputs:
  changed:
    description: Whether any rendered output differs, as true or false. Empty if that is not known.
    value: ${{ steps.review.outputs.changed }}
  verdict:
    description: pass, fail, or unknown if kustc could not judge.
    value: ${{ steps.review.outputs.verdict }}

runs:
  using: composite
  steps:
    - id: get
      if: inputs.kustc == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/get-kustc"'
    - id: review
      shell: bash
      env:
        KUSTC: ${{ inputs.kustc || steps.get.outputs.kustc }}
        KUSTC_PATH: ${{ inputs.path }}
        KUSTC_BASE: ${{ inputs.base }}
        KUSTC_FLAGS: ${{ inputs.flags }}
        KUSTC_CHECK_FLAGS: ${{ inputs.check-flags }}
        KUSTC_SARIF: ${{ inputs.sarif }}
        KUSTC_COMMENT: ${{ inputs.comment }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_BRANCH: ${{ github.event.pull_request.base.ref }}
        PULL_MERGED: ${{ github.event.pull_request.merged }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: '"$GITHUB_ACTION_PATH/review"'
    # A step of its own, so that no helm or plugin has the token in its environment.
    - if: ${{ !cancelled() && steps.review.outputs.comment-file && github.event.pull_request.number }}
      shell: bash
      env:
        COMMENT_FILE: ${{ steps.review.outputs.comment-file }}
        COMMENT_KEY: ${{ inputs.comment-key || inputs.path }}
        COMMENT_TOKEN: ${{ inputs.token }}
        PULL_NUMBER: ${{ github.event.pull_request.number }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: '"$GITHUB_ACTION_PATH/comment"'
