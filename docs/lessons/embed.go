// Package lessons holds the playground's lessons, one Markdown file each.
package lessons

import "embed"

// Files holds every lesson in this folder.
//
//go:embed *.md
var Files embed.FS
