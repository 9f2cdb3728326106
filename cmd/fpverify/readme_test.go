package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fpverify/internal/input/fence"
	"fpverify/internal/teach/lesson"

	gocmp "github.com/google/go-cmp/cmp"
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
		if diff := gocmp.Diff(strings.TrimSpace(want), strings.TrimSpace(string(got))); diff != "" {
			t.Errorf("fpverify %s (-README +output):\n%s", args, diff)
		}
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	top, _ := filepath.Glob("../../*.md")
	pages, _ := filepath.Glob("../../docs/*.md")
	if len(top) == 0 || len(pages) == 0 {
		t.Fatal("no pages")
	}
	link, heading, punctuation := regexp.MustCompile(`\]\(([^):#\s]*)#?([^):\s]*)\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	for _, page := range append(top, pages...) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, to := range link.FindAllStringSubmatch(string(text), -1) {
			path := filepath.Join(filepath.Dir(page), cmp.Or(to[1], filepath.Base(page)))
			_, err := os.Stat(path)
			linked, _ := os.ReadFile(path) // a folder has no headings
			if err != nil || to[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(linked), -1), func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == to[2]
			}) {
				t.Errorf("%s: %s leads nowhere", page, to[0])
			}
		}
	}
}

func TestProgramsPageShowsRealOutput(t *testing.T) { showsRealOutput(t, "programs.md", "") }

func TestPatchesPageShowsRealOutput(t *testing.T) {
	if testing.Short() {
		t.Skip("proves a fold at every type")
	}
	showsRealOutput(t, "patches.md", "examples/", "--timeout=10m")
}

// showsRealOutput runs the commands of a page of the manual that contain a word. In their output, a
// line of "…" stands for any lines.
func showsRealOutput(t *testing.T, name, word string, flags ...string) {
	page, err := os.ReadFile("../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	shown := 0
	for f := range fence.All(string(page)) {
		if line, isCommand := strings.CutPrefix(f.Code, "$ fpverify "); isCommand && strings.Contains(line, word) {
			lines := strings.Split(strings.TrimSpace(line), "\n")
			command := exec.Command("fpverify", append(strings.Fields(lines[0]), flags...)...)
			command.Dir = "../.."
			got, _ := command.CombinedOutput()
			if shown++; !(lesson.Transcript{Output: lines[1:]}).Matches(string(got)) {
				t.Errorf("line %d: fpverify %s prints:\n%s", f.Line, lines[0], got)
			}
		}
	}
	if shown == 0 {
		t.Error("the page shows no command")
	}
}
