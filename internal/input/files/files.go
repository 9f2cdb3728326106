// Package files turns files, as people save or paste them, into IR text with unchanged line numbers.
package files

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fpverify/internal/ir"
	"fpverify/internal/system/tool"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// MaxBytes is the size of the largest input.
const MaxBytes = ir.MaxFileSize

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxBytes>>20)

var colourCodes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*[mK]") })

// A File is IR text as Decode gives it, with "\n" for every line end, and the name that messages use.
type File struct {
	Name, Text string
	// Compiled is set if Text is what clang made of the file. Options then holds the flags that
	// have fpverify compile it alike.
	Compiled bool
	Options  []string
}

// StdinName is the File.Name of standard input.
const StdinName = "<stdin>"

// Read is that of the zero Reader.
func Read(ctx context.Context, path string) (File, error) { return Reader{}.Read(ctx, path) }

// Read loads IR from a path or from Stdin: text, bitcode by way of llvm-dis, or C and C++ by way of clang.
func (r Reader) Read(ctx context.Context, path string) (File, error) {
	file := File{Name: path}
	if IsSource(path) {
		text, err := r.compile(ctx, path)
		if err != nil {
			return file, fmt.Errorf("%s: %w", path, err)
		}
		return File{Name: path, Text: text, Compiled: true, Options: r.options()}, nil
	}
	if path == Stdin {
		file.Name = StdinName
	}
	data, err := readPath(ctx, path)
	if err != nil {
		return file, err
	}
	if isBitcode(data) {
		file.Text, err = disassemble(ctx, data)
	} else {
		file.Text, err = Decode(data)
	}
	if err != nil {
		return file, fmt.Errorf("%s: %w", file.Name, err)
	}
	return file, nil
}

// Decode returns the IR in UTF-8 or UTF-16 text, which may be a diff, or Markdown with code fences.
// What is taken for granted of the parts that are not read stands among its Assumptions.
func Decode(data []byte) (string, error) {
	text, err := plainText(data)
	if err != nil {
		return "", err
	}
	code, err := unwrap(text)
	return Assuming(code, leftOut(text, code)), err
}

func plainText(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", errTooLarge
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	if at := bytes.IndexByte(decoded, 0); at >= 0 {
		return "", fmt.Errorf("line %d has a NUL byte: save the file as UTF-8, or as UTF-16 with a byte-order mark",
			1+bytes.Count(decoded[:at], []byte("\n")))
	}
	text := string(decoded)
	if strings.Contains(text, "\x1b[") { // as saved from a terminal
		text = colourCodes().ReplaceAllString(text, "")
	}
	return plainSpaces(strings.ReplaceAll(text, "\r\n", "\n")), nil
}

// plainSpaces respells the line ends of old Macs, and the spaces of a web page. In a string they keep their bytes.
func plainSpaces(text string) string {
	const noBreak = "\u00a0"
	if !strings.Contains(text, "\r") && !strings.Contains(text, noBreak) {
		return text
	}
	var plain strings.Builder
	quoted, comment, hasLines := false, false, strings.Contains(text, "\n")
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\r' && quoted && hasLines:
			plain.WriteString(`\0D`)
			continue
		case c == '\r' || c == '\n':
			c, quoted, comment = '\n', false, false
		case c == '"' && !comment:
			quoted = !quoted
		case c == ';' && !quoted:
			comment = true
		case !quoted && strings.HasPrefix(text[i:], noBreak):
			c, i = ' ', i+1
		}
		plain.WriteByte(c)
	}
	return plain.String()
}

// Expand replaces each folder among paths with the .ll files below it.
func Expand(paths []string) ([]string, error) {
	var files []string
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			files = append(files, root) // Read says what is wrong with it, and no other file is lost
			continue
		}
		// The separator makes the walk follow a root that is a symbolic link.
		err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && filepath.Ext(path) == ".ll" {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// readPath gives up on an interrupt, as a pipe may never open or end.
func readPath(ctx context.Context, path string) ([]byte, error) {
	if info, err := os.Stat(path); path != Stdin && (err != nil || info.Mode().IsRegular()) {
		return readAll(path)
	}
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = readAll(path)
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func readAll(path string) ([]byte, error) {
	if path == Stdin {
		return readLimited(os.Stdin)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return readLimited(f)
}

func readLimited(f *os.File) ([]byte, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(make([]byte, 0, min(info.Size(), MaxBytes)+bytes.MinRead+1))
	if _, err := buffer.ReadFrom(io.LimitReader(f, MaxBytes+1)); err != nil {
		return nil, err
	}
	if buffer.Len() > MaxBytes {
		return nil, fmt.Errorf("%s: %w", f.Name(), errTooLarge)
	}
	return buffer.Bytes(), nil
}

// isBitcode knows the magic numbers of plain and wrapped bitcode.
func isBitcode(data []byte) bool {
	return bytes.HasPrefix(data, []byte("BC\xc0\xde")) || bytes.HasPrefix(data, []byte("\xde\xc0\x17\x0b"))
}

func disassemble(ctx context.Context, bitcode []byte) (string, error) {
	dis, err := tool.FindLLVM("llvm-dis")
	if err != nil {
		return "", fmt.Errorf("cannot read bitcode: %w", err)
	}
	out, err := dis.Run(ctx, string(bitcode))
	if len(out.Stdout) > MaxBytes {
		return "", errTooLarge
	}
	return out.Stdout, err
}
