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

func TestFencesKeepLineNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"See:\n```llvm\nA\n```\nand\n~~~ll\nB\n~~~\n":    "\n\nA\n\n\n\nB\n\n",
		"```sh\nopt -S\n```\n```\ndefine X\n```":         "\n\n\n\ndefine X\n",
		"> ```LLVM\n> A <2 x i1> %v\n> ```":              "\n  A <2 x i1> %v\n",
		"````llvm\n```\n````":                            "\n```\n",
		"```llvm\nnever closed":                          "\nnever closed",
		"```diff\n define X\n```":                        "\n\n",
		"; a comment with ``` in it\ndefine void @f() {": "; a comment with ``` in it\ndefine void @f() {",
	} {
		if got := unfence(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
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
