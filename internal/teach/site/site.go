// Package site holds the playground's page, as the files that a browser loads.
package site

import (
	"embed"
	"io/fs"
)

//go:embed web/*.html web/*.css web/*.js web/*.svg web/third_party/libraries.js web/third_party/LICENSES.txt
var web embed.FS

// Page returns the files of the page.
func Page() fs.FS {
	page, _ := fs.Sub(web, "web") // fails only for a malformed name
	return page
}
