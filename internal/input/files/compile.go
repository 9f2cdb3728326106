package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fpverify/internal/system/tool"
)

// A Reader reads files. Its zero value compiles C and C++ with the newest clang and no flags.
type Reader struct {
	// Clang, if not "", is the compiler's name or path.
	Clang string
	// Flags come after the reader's own, and so override them.
	Flags []string
}

// IsSource reports whether a path names a C or C++ file.
func IsSource(path string) bool {
	return slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".c++", ".i", ".ii"}, strings.ToLower(filepath.Ext(path)))
}

var errNoClang = errors.New("a C or C++ file needs clang, which is not on PATH; install it with `apt install clang` or `brew install llvm`, or name it with --clang")

// compile returns the IR that clang hands to its optimizer at -O2, so that no pass is trusted.
func (r Reader) compile(ctx context.Context, path string) (string, error) {
	if _, err := os.Stat(path); err != nil {
		return "", errors.Unwrap(err)
	}
	clang, err := tool.FindLLVM("clang")
	if r.Clang != "" {
		if clang, err = tool.At(r.Clang); err != nil {
			return "", fmt.Errorf("--clang: %w", err)
		}
	} else if err != nil {
		return "", errNoClang
	}
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		path = "./" + path
	}
	out, err := clang.Run(ctx, "", slices.Concat(
		[]string{"-O2", "-w", "-gline-tables-only", "-fno-discard-value-names"}, r.Flags,
		[]string{"-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-O0-optnone", "-S", "-emit-llvm", "-o", "-", path})...)
	if len(out.Stdout) > MaxBytes {
		return "", errTooLarge
	}
	return out.Stdout, err
}

// options spells the reader as flags of fpverify.
func (r Reader) options() (flags []string) {
	if r.Clang != "" {
		flags = append(flags, "--clang="+r.Clang)
	}
	for _, flag := range r.Flags {
		flags = append(flags, "--clang-flag="+flag)
	}
	return flags
}
