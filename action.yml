name: lodestar-ref check
description: Gate a port of scikit-learn against the golden fixtures.

# An input that is left empty passes no option, so it overrides nothing in lodestar.toml.
inputs:
  command:
    description: >-
      The adapter. With it, lodestar.toml is read only if `options` has --config.
      Words split and quote as in a POSIX shell, but nothing is expanded.
    default: ""
  suite:
    description: The suites, separated by commas.
    default: ""
  level:
    description: The worst grade that passes (exact, close, equivalent or valid).
    default: ""
  baseline:
    description: A file of known failures.
    default: ""
  options:
    description: More options for `lodestar-ref check`, split like the command.
    default: ""
  working-directory:
    description: Where lodestar.toml is, where the adapter runs, and where paths start.
    default: .

runs:
  using: composite
  steps:
    # The job's own Python stays first on the path, because a Python port needs it.
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install lodestar-ref
      shell: bash
      env:
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # In a container the tool cache is mounted elsewhere, and Python cannot find its library.
        if ! "$BASE_PYTHON" -I -c 'import ctypes, ssl' 2>/dev/null; then
          libraries="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${BASE_PYTHON%/bin/*}/lib"
          export LD_LIBRARY_PATH="$libraries"
          echo "libraries=$libraries" >> "$GITHUB_OUTPUT"
        fi
        "$BASE_PYTHON" -I -m venv --clear --without-pip "$RUNNER_TEMP/lodestar-ref"
        if [ "$RUNNER_OS" = Windows ]; then program=Scripts/python.exe; else program=bin/python; fi
        python="$RUNNER_TEMP/lodestar-ref/$program"
        # Only what `check` needs, by a uv that neither stays nor reads the port's settings.
        installer="$RUNNER_TEMP/lodestar-ref-uv"
        "$BASE_PYTHON" -I -m pip install --quiet --disable-pip-version-check --target "$installer" uv
        add() { "$installer/bin/uv" pip install --quiet --no-config --no-cache --python "$python" "$@"; }
        add --no-deps "$GITHUB_ACTION_PATH"
        "$python" -I -m conformance.requirements | add -r -
        rm -r "$installer"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        LODESTAR_PYTHON: ${{ steps.install.outputs.python }}
        LODESTAR_LIBRARIES: ${{ steps.install.outputs.libraries }}
        LODESTAR_COMMAND: ${{ inputs.command }}
        LODESTAR_SUITE: ${{ inputs.suite }}
        LODESTAR_LEVEL: ${{ inputs.level }}
        LODESTAR_BASELINE: ${{ inputs.baseline }}
        LODESTAR_OPTIONS: ${{ inputs.options }}
      # -I keeps a folder named conformance in the port's repository from being imported.
      run: |
        if [ -n "$LODESTAR_LIBRARIES" ]; then export LD_LIBRARY_PATH="$LODESTAR_LIBRARIES"; fi
        "$LODESTAR_PYTHON" -I - <<'PYTHON'
        import os, pathlib, shlex, subprocess, sys, tempfile, uuid

        def given(name):
            return os.environ[f"LODESTAR_{name.upper()}"]

        def words(name):
            try:
                return shlex.split(given(name))
            except ValueError as error:
                print(f"::error::Cannot split the input '{name}' into words: {error}")
                sys.exit(2)

        summary = pathlib.Path(tempfile.mkdtemp(dir=os.environ["RUNNER_TEMP"]), "summary.md")
        named = [f"--{name}={given(name)}" for name in ("suite", "level", "baseline") if given(name)]
        arguments = [*named, *words("options"), f"--markdown={summary}", "--", *words("command")]

        # The log quotes the adapter, whose words must not be taken for workflow commands.
        token = uuid.uuid4().hex
        print(f"::stop-commands::{token}", flush=True)
        check = [sys.executable, "-I", "-X", "utf8", "-m", "conformance", "check", *arguments]
        status = subprocess.call(check, stderr=subprocess.STDOUT)
        print(f"::{token}::")

        unjudged = b"**lodestar-ref could not judge the port.** The log says why.\n"
        with open(os.environ["GITHUB_STEP_SUMMARY"], "ab") as page:
            page.write(summary.read_bytes() if summary.exists() else unjudged)
        sys.exit(status)
        PYTHON
