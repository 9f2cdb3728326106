package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const plain = "; naïve\ndefine void @f() {\n  ret void\n}\n"

func TestSavedForms(t *testing.T) {
	crlf := strings.ReplaceAll(plain, "\n", "\r\n")
	forms := []string{plain, crlf, strings.ReplaceAll(plain, "\n", "\r"), "\ufeff" + plain, strings.ReplaceAll(plain, " ", "\u00a0")}
	forms = append(forms, strings.ReplaceAll(plain, "void", "\x1b[1;32mvoid\x1b[m"))
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if err != nil {
			t.Fatal(err)
		}
		forms = append(forms, wide)
	}
	for _, form := range forms {
		if got, err := Decode([]byte(form)); got != plain || err != nil {
			t.Errorf("%q: got %q, %v", form, got, err)
		}
	}
}

func TestPastesKeepLineNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"See:\n```llvm\nA\n```\nand\n~~~ll\nB\n~~~\n":    "\n\nA\n\n\n\nB\n",
		"```sh\nopt -S\n```\n```\ndefine X\n```":         "\n\n\n\ndefine X\n",
		"> ```LLVM\n> A <2 x i1> %v\n> ```":              "\n  A <2 x i1> %v\n",
		"- 1. ```llvm\n     A\n     ```":                 "\n     A\n",
		"````llvm\n```\n````":                            "\n```\n",
		"```llvm\nnever closed":                          "\nnever closed",
		"```diff\n define X {\n-A\n+B\n }\n```":          "\n define X {\n\n B\n }\n",
		"```diff\n+define X {\n```\n```llvm\nA\n```":     "\n\n\n\nA\n",
		"--- a/f\n+++ b/f\n@@ -1 +1 @@\n+define X { A }": "\n\n\n define X { A }",
		"; a comment with ``` in it\ndefine void @f() {": "; a comment with ``` in it\ndefine void @f() {",
	} {
		if got, err := unwrap(text); got != want || err != nil {
			t.Errorf("%q: got %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestPartOfAFunctionInADiff(t *testing.T) {
	wantRefusals(t, map[string]string{
		"```diff\n define X {\n+A\n@@ -9 +9 @@\n }\n```": "line 4: this diff",
		"@@ -9 +9 @@\n+  ret void\n }\n":                 "line 2: this diff",
		"+define X {\n+A\n":                              "line 2: this diff",
	})
}

func TestRefusals(t *testing.T) {
	if _, err := Decode([]byte("\nd\x00e\x00")); err == nil || !strings.Contains(err.Error(), "line 2 has a NUL") {
		t.Errorf("UTF-16 without a mark: got %v", err)
	}
	path := filepath.Join(t.TempDir(), "huge.ll")
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(t.Context(), path); err == nil || !strings.Contains(err.Error(), "huge.ll: larger than the limit of 64 MiB") {
		t.Errorf("huge file: got %v", err)
	}
}

func TestPasteThatWouldChangeItsMeaning(t *testing.T) {
	wantRefusals(t, map[string]string{
		"```llvm\nattributes #0 = { cold }\n```\n```llvm\nattributes #0 = { noreturn }\n```":   "line 4: this fence and an earlier one differ",
		"```llvm\ntarget triple = \"a\"\n```\n```llvm\ntarget triple = \"b\"\n```":             "line 4: this fence and an earlier one differ",
		"--- a/f\n+++ b/f\n+target triple = \"a\"\n--- a/g\n+++ b/g\n+; b\n":                   "line 1: the files of this diff",
		"@@ -9 +9 @@\n+define void @f() #1 {\n+}\n+attributes #0 = { cold }\n":                 "line 2: this diff does not show the attributes #1",
		"```llvm\ndeclare void @f() #0\n```\n    attributes #0 = { noreturn }\n":               "line 2: the attributes #0 are defined outside",
		"```llvm\ndefine void @f() {\n```\n```\nfence seq_cst\n```\n```llvm\nret void\n}\n```": "line 4: this fence stands within a function",
		"@@ -1 +1 @@\n+define void @f() {\n\tfence seq_cst\n+ret void\n+}\n":                   "line 3: this line of the diff has no mark",
		"@@ -1 +1 @@\ntarget datalayout = \"E\"\n+declare void @f()\n":                         "line 2: this line of the diff has no mark",
	})
}

func TestStringsKeepTheirBytes(t *testing.T) {
	got, err := Decode([]byte("; \"\u00a0\r@\"a\u00a0\"\u00a0=\u00a0c\"\r\"\n"))
	if want := "; \" \n@\"a\u00a0\" = c\"\\0D\"\n"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

// wantRefusals checks how the error for each pasted text begins.
func wantRefusals(t *testing.T, errors map[string]string) {
	t.Helper()
	for text, want := range errors {
		if _, err := unwrap(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
