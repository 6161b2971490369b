// Package output writes the command's results, so that no other file is lost and
// none is left half written.
//
// A subcommand passes all of its paths to [Check] before it does any work, and
// then each result, or each set of results that belong together, to [Write].
package output

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A File is one result.
type File struct {
	Path string
	Data []byte
	// Source is what the result is made from, if that tells it from the others.
	Source string
	// Replaces limits what may be at Path already. It is nil if the user named the
	// file, and must be set if the command chose the name.
	Replaces Kind
}

// Check fails if two files would land in one place, or if one is an input, under
// whatever name. It does not need their Data.
func Check(files []File, inputs ...string) error {
	sources, spared := map[string]string{}, NewSet(inputs...)
	for _, f := range files {
		place, err := resolve(f.Path)
		if err != nil {
			return cannotWrite(f.Path, err)
		}
		place = strings.ToLower(place) // many file systems ignore case
		source := cmp.Or(f.Source, f.Path)
		if other, taken := sources[place]; taken {
			return fmt.Errorf("%s and %s would both be written to %s", other, source, f.Path)
		}
		sources[place] = source
		if spared.Has(f.Path) {
			return fmt.Errorf("%s is an input, and will not be overwritten; choose another -o", f.Path)
		}
	}
	return nil
}

// A Set holds existing files, and knows them by any name or link.
type Set map[stamp][]os.FileInfo

// A stamp sorts files into small groups, so that a long batch need not compare every pair.
type stamp struct{ size, modified int64 }

func stampOf(info os.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// NewSet returns the set of those paths that exist.
func NewSet(paths ...string) Set {
	s := Set{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			s[stampOf(info)] = append(s[stampOf(info)], info)
		}
	}
	return s
}

// Has reports whether path leads to one of the files.
func (s Set) Has(path string) bool {
	info, err := os.Stat(path)
	return err == nil && s.HasFile(info)
}

// HasFile reports whether info describes one of the files.
func (s Set) HasFile(info os.FileInfo) bool {
	return slices.ContainsFunc(s[stampOf(info)], func(member os.FileInfo) bool { return os.SameFile(info, member) })
}
