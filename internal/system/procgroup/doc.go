// Package procgroup runs a program so that it, and all that it starts, can be
// measured and killed together, and dies with this process however that ends.
package procgroup
