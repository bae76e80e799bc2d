version: "2"

run:
  timeout: 20m
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # The import table of docs/architecture.md. Tests may also use the test phone and the other stages.
      rules:
        screen:
          list-mode: lax
          files: ["${config-path}/screen/**", "!$test"]
          allow: [mobagent/screen]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        flow:
          list-mode: lax
          files: ["${config-path}/flow/**", "!$test"]
          allow: [mobagent/flow, mobagent/screen]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        models:
          list-mode: lax
          files: ["${config-path}/models/**", "!$test"]
          allow: [mobagent/models]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        perception:
          list-mode: lax
          files: ["${config-path}/perception/**", "!$test"]
          allow: [mobagent/perception, mobagent/screen, mobagent/models, mobagent/verifier/pixeldiff]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        verifier:
          list-mode: lax
          files: ["${config-path}/verifier/**", "!$test"]
          allow: [mobagent/verifier, mobagent/screen]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        executor:
          list-mode: lax
          files: ["${config-path}/executor/**", "!$test"]
          allow: [mobagent/executor, mobagent/screen]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        planner:
          list-mode: lax
          files: ["${config-path}/planner/**", "!$test"]
          allow: [mobagent/planner, mobagent/screen, mobagent/flow]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        agent:
          list-mode: lax
          files: ["${config-path}/agent/**", "!$test"]
          allow: [mobagent/agent, mobagent/screen, mobagent/flow, mobagent/models, mobagent/perception, mobagent/verifier, mobagent/executor, mobagent/planner]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
        benchmarks:
          list-mode: lax
          files: ["${config-path}/benchmarks/**", "!$test"]
          allow: [mobagent/benchmarks, mobagent/screen, mobagent/flow, mobagent/models, mobagent/perception, mobagent/verifier, mobagent/executor, mobagent/planner, mobagent/agent]
          deny: [{pkg: mobagent/, desc: "see the import table in docs/architecture.md"}]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
