package main

import (
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// replays runs "fpverify ARGS…" on an invalid pair, and then in a shell each command that the report
// offers. The last one's results must hold the target's value.
func replays(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append([]string{"1", "fpverify"}, args...))
	report := ts.ReadFile("stdout")
	commands := regexp.MustCompile(`(?m)^Replay: (.*)$`).FindAllStringSubmatch(report, -1)
	value := regexp.MustCompile(`(?m)^Target value: (\S+)`).FindStringSubmatch(report)
	if commands == nil || value == nil {
		ts.Fatalf("the report has no Replay line, or no target value")
	}
	for _, command := range commands {
		ts.Check(ts.Exec("sh", "-c", command[1]))
	}
	results := ts.ReadFile("stdout")
	if !strings.Contains(results[strings.LastIndex(results, "Returns:"):], "  "+value[1]) {
		ts.Fatalf("the target cannot return %s", value[1])
	}
}
