// Package site holds the playground's page, and writes it as files that any static host can serve.
package site

import (
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fpverify/internal/teach/playground"
)

//go:embed web/*.html web/*.css web/*.js web/*.svg web/workers/*.js web/third_party/libraries.js web/third_party/LICENSES.txt
var web embed.FS

// The files that a static site gets from the Go toolchain: the verifier, and the script that starts it.
// The verifier is compressed under a name that no host takes for a Content-Encoding.
const (
	Verifier = "verifier.wasm.gzip"
	Runtime  = "wasm_exec.js"
)

// Files returns the page and its lessons, by path.
func Files(catalog playground.Catalog) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, l := range catalog.Lessons {
		for name, data := range l.Attachments {
			files["files/"+name] = data
		}
	}
	err := fs.WalkDir(web, "web", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, "web/")], err = web.ReadFile(path)
		}
		return err
	})
	if err == nil {
		files["catalog.json"], err = json.Marshal(catalog)
	}
	return files, err
}

// Write puts the page and its lessons into a folder that holds the Verifier and its Runtime.
func Write(folder string, catalog playground.Catalog) error {
	catalog.Verifier = Verifier
	files, err := Files(catalog)
	if err != nil {
		return err
	}
	for _, name := range []string{Verifier, Runtime} {
		if files[name], err = os.ReadFile(filepath.Join(folder, name)); err != nil {
			return fmt.Errorf("%w; unpack a release's site there first, or build one with scripts/site", err)
		}
	}
	if files["offline.js"], err = offlineScript(files); err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// offlineScript returns the service worker, which must lie at the top of what it serves. It changes
// whenever a file does, which makes browsers store them all anew.
func offlineScript(files map[string][]byte) ([]byte, error) {
	names, hash := slices.Sorted(maps.Keys(files)), sha256.New()
	for _, name := range names {
		hash.Write(files[name])
	}
	list, err := json.Marshal(names)
	return fmt.Appendf(nil, "self.site = { version: \"%x\", files: %s };\nimportScripts(\"workers/cache.js\");\n", hash.Sum(nil)[:8], list), err
}
