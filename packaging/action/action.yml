name: kustc
description: Check the kustomizations that a change affects, and show how their output differs.

inputs:
  path:
    description: The folder in and below which roots are looked for.
    default: .
  base:
    description: The git revision to compare with. It is fetched from origin if the clone lacks it.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  flags:
    description: Selectors and build flags for both commands, separated by white space.
    default: ""
  check-flags:
    description: Flags for `kustc check` alone, such as --ignore.
    default: ""
  kustc:
    description: An installed kustc. Without one, it is compiled from the action's own source.
    default: ""

outputs:
  changed:
    description: Whether the output of any root differs, as true or false.
    value: ${{ steps.review.outputs.changed }}

runs:
  using: composite
  steps:
    - if: inputs.kustc == ''
      shell: bash
      run: make -s -C "$GITHUB_ACTION_PATH/../.." deps all
    - id: review
      shell: bash
      env:
        KUSTC: ${{ inputs.kustc || format('{0}/../../build/kustc', github.action_path) }}
        KUSTC_PATH: ${{ inputs.path }}
        KUSTC_BASE: ${{ inputs.base }}
        KUSTC_FLAGS: ${{ inputs.flags }}
        KUSTC_CHECK_FLAGS: ${{ inputs.check-flags }}
      run: '"$GITHUB_ACTION_PATH/review"'
