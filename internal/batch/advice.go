package batch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"fpverify/internal/advice/reproduce"
	"fpverify/internal/advice/retype"
	"fpverify/internal/advice/suggest"
	"fpverify/internal/advice/widen"
	"fpverify/internal/input/pairs"
	"fpverify/internal/report"
	"fpverify/internal/verdict"
)

// maxTestName keeps a test's name within what file systems take.
const maxTestName = 120

// An Adviser has the follow-ups that make checks of their own design.
type Adviser struct {
	Verify verdict.Options
	Report report.Options
	// TestFolder receives the files of EmitTest.
	TestFolder string
}

// Suggest says how an invalid pair can be mended.
func (a Adviser) Suggest(ctx context.Context, entry *report.Entry, _ CheckFunc) {
	if entry.Result.Verdict == verdict.Invalid {
		suggestions := suggest.Suggest(ctx, entry.Source, entry.Target, a.Verify)
		for i := range suggestions {
			suggestions[i].Assumes = slices.Concat(suggestions[i].Assumes, entry.Assumes)
		}
		entry.Sections = append(entry.Sections, report.SuggestionSection(entry, suggestions, a.Report))
	}
}

// StudyFlags says which fast-math flags a pair needs and allows.
func (a Adviser) StudyFlags(ctx context.Context, entry *report.Entry, _ CheckFunc) {
	if entry.Result.Verdict == verdict.Unsupported || entry.Target == nil {
		return
	}
	study, ok := suggest.StudyFlags(ctx, entry.Source, entry.Target, a.Verify)
	switch {
	case ok:
		study.Assumes = slices.Concat(study.Assumes, entry.Assumes)
		entry.Sections = append(entry.Sections, report.FlagSections(study)...)
	case entry.Result.Verdict.Holds():
		entry.Result.Warnings = append(entry.Result.Warnings, "--flags: the pair was not proved again without the target's flags")
	default:
		entry.Result.Warnings = append(entry.Result.Warnings, "--flags: no flags were found with which the pair holds")
	}
}

// Widen says how far the bounds that a pair assumes can move.
func (a Adviser) Widen(ctx context.Context, entry *report.Entry, _ CheckFunc) {
	if entry.Result.Verdict != verdict.Unsupported && entry.Target != nil {
		ranges := widen.Ranges(ctx, entry.Source, entry.Target, entry.Result, a.Verify)
		for i := range ranges {
			ranges[i].Assumes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(ranges[i].Assumes, entry.Assumes))))
		}
		entry.Sections = append(entry.Sections, report.RangeSection(entry, ranges, a.Report))
	}
}

// EmitTest writes the counterexample of an invalid pair to a new file.
func (a Adviser) EmitTest(ctx context.Context, entry *report.Entry, _ CheckFunc) {
	if entry.Result.Verdict != verdict.Invalid {
		return
	}
	var path string
	test, err := reproduce.Of(ctx, &entry.Result, a.Report.Switches, a.Verify)
	if err == nil {
		path, err = writeNew(filepath.Join(a.TestFolder, testName(entry.Pair)), test.Text)
	}
	if err != nil {
		entry.Result.Warnings = append(entry.Result.Warnings, "no test was written: "+pairs.Brief(err))
		return
	}
	entry.Sections = append(entry.Sections, report.TestSection(path, test))
}

// testName keeps only the letters and digits of a pair's names, so that none leads out of the folder.
func testName(pair pairs.Pair) string {
	file := strings.TrimSuffix(filepath.Base(pair.File), filepath.Ext(pair.File))
	name := strings.Join(strings.FieldsFunc(file+" "+pair.Name+" "+pair.Variant, func(r rune) bool {
		return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "-")
	if name == "" {
		return "test"
	}
	return name[:min(len(name), maxTestName)]
}

// writeNew writes STEM.ll, or STEM-2.ll and so on if that file holds something else.
func writeNew(stem, text string) (path string, err error) {
	path = stem + ".ll"
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			_, err = file.WriteString(text)
			return path, errors.Join(err, file.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if old, err := os.ReadFile(path); err == nil && string(old) == text {
			return path, nil
		}
		path = fmt.Sprintf("%s-%d.ll", stem, n)
	}
}

// AtAllTypes returns loaders that give each pair at the other floating-point types too.
func AtAllTypes(inputs []Loader) []Loader {
	expanded := make([]Loader, len(inputs))
	for i, load := range inputs {
		expanded[i] = func(ctx context.Context) pairs.Set {
			set := load(ctx)
			set.Pairs = retype.Expand(set.Pairs)
			return set
		}
	}
	return expanded
}
