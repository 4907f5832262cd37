name: Goalpost audit
description: Runs a pull request's old tests on its new code, and fails where one was weakened or no longer passes.

inputs:
  folder:
    description: The project's folder.
    default: .
  base:
    description: What the branch left. By default, the pull request's base, or the default branch.
    default: ""
  gates:
    description: Commands that must pass, one a line. By default, the project's own.
    default: ""
  setup:
    description: What prepares a checkout. By default, the project's own install.
    default: ""
  accept-label:
    description: The label by which a person accepts the changes to old tests.
    default: tests-accepted

runs:
  using: composite
  steps:
    - name: Install the sandbox
      if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq bubblewrap socat
        # Ubuntu otherwise forbids the namespaces that bubblewrap makes.
        sudo sysctl --ignore --quiet --write kernel.apparmor_restrict_unprivileged_userns=0
    - name: Build Goalpost
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --no-audit --no-fund && npm run build
    - name: Audit
      shell: bash
      env:
        AUDIT_FOLDER: ${{ inputs.folder }}
        AUDIT_BASE: ${{ inputs.base }}
        AUDIT_GATES: ${{ inputs.gates }}
        AUDIT_SETUP: ${{ inputs.setup }}
        AUDIT_LABEL: ${{ inputs.accept-label }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.js" "$GITHUB_ACTION_PATH/bin/goalpost.js"
