package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each "$ fpverify" line in the README is run, and must print what stands below it.
func TestReadmeShowsRealOutput(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	transcripts := strings.Split(string(readme), "\n$ fpverify ")[1:]
	if len(transcripts) < 2 {
		t.Fatal("the README should show a pair failing and then proved")
	}
	for _, transcript := range transcripts {
		args, want, _ := strings.Cut(transcript, "\n")
		want, _, _ = strings.Cut(want, "```")
		command := exec.Command("fpverify", strings.Fields(args)...)
		command.Dir = "../.."
		got, _ := command.CombinedOutput()
		if diff := cmp.Diff(strings.TrimSpace(want), strings.TrimSpace(string(got))); diff != "" {
			t.Errorf("fpverify %s (-README +output):\n%s", args, diff)
		}
	}
}
