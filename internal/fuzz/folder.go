package fuzz

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"fpverify/internal/input/files"
	"fpverify/internal/report"
	"fpverify/internal/report/display"
)

// Known holds the names of causes that are set aside.
type Known map[string]bool

// Read adds the causes of a list: one on each line, and comments after "#".
func (k Known) Read(ctx context.Context, path string) error {
	file, err := files.Read(ctx, path)
	if err != nil {
		return err
	}
	for number, line := range strings.Split(file.Text, "\n") {
		name, _, _ := strings.Cut(line, "#")
		if name = strings.Join(strings.Fields(name), " "); name != "" && !strings.Contains(name, ":") {
			return fmt.Errorf("%s:%d: want a cause, such as \"value: fabs sqrt\"", path, number+1)
		}
		k[name] = true
	}
	return nil
}

// A Folder receives bug reports.
type Folder struct {
	Path string
	list strings.Builder
}

// Add writes a test, NAME.ll, and its report, NAME.md. Those that hold under a switch go into a
// folder of their own.
func (f *Folder) Add(entry *report.Entry, finding report.Finding, opts report.Options) error {
	dir := f.Path
	if finding.Switches != "" {
		dir = filepath.Join(dir, "switches")
	}
	name := fileName(finding.Cause)
	fmt.Fprintf(&f.list, "%s # %s\n", display.Line(finding.Cause), name)
	return errors.Join(
		os.MkdirAll(dir, 0o777),
		os.WriteFile(filepath.Join(dir, name+".ll"), []byte(finding.Test), 0o666),
		os.WriteFile(filepath.Join(dir, name+".md"), []byte(finding.BugReport(entry, opts)), 0o666),
	)
}

// Close writes causes.txt, the list that Known reads.
func (f *Folder) Close() error {
	return os.WriteFile(filepath.Join(f.Path, "causes.txt"), []byte(f.list.String()), 0o666)
}

// fileName keeps a cause's letters and digits, so that it cannot lead out of the folder, and ends
// in a checksum, so that it stays its own.
func fileName(cause string) string {
	const longest = 80
	name := strings.Join(strings.FieldsFunc(cause, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "-")
	return fmt.Sprintf("%s-%08x", name[:min(len(name), longest)], crc32.ChecksumIEEE([]byte(cause)))
}
