package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IsStdout reports whether path is "-", or another name for standard output such as /dev/stdout.
func IsStdout(path string) bool {
	place, err := resolve(path)
	return path == "-" || err == errDescriptor && filepath.Base(place) == "1"
}

// Join puts a name in a folder. Unlike filepath.Join it keeps "..", whose meaning
// depends on the links before it.
func Join(folder, name string) string {
	if folder == "" || folder == "." {
		return name
	}
	if !os.IsPathSeparator(folder[len(folder)-1]) {
		folder += string(filepath.Separator)
	}
	return folder + name
}

var errDescriptor = errors.New("it is an open stream; use -o - for standard output")

// resolve returns the absolute path, free of links, at which a file would be made.
// Neither it nor its folder has to exist. For a name such as /dev/fd/3 it also returns
// errDescriptor: that leads to a file which the shell has open, and the user did not name.
func resolve(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := resolveFolder(folder)
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		if folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd" {
			return path, errDescriptor
		}
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if path = target; !filepath.IsAbs(target) {
			path = Join(folder, target)
		}
	}
	return "", errors.New("its links form a loop")
}

// resolveFolder resolves as much of a folder's path as exists.
func resolveFolder(folder string) (string, error) {
	resolved, err := filepath.EvalSymlinks(folder + ".")
	parent, name := filepath.Split(strings.TrimRight(filepath.FromSlash(folder), string(filepath.Separator)))
	switch {
	case errors.Is(err, fs.ErrNotExist) && name != "":
		resolved, err = resolveFolder(parent)
		return filepath.Join(resolved, name), err
	case err != nil || filepath.IsAbs(resolved):
		return resolved, err
	}
	// The working folder may itself have been reached through a link.
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if os.IsPathSeparator(resolved[0]) { // on Windows, the root of the current drive
		return filepath.VolumeName(here) + resolved, err
	}
	return filepath.Join(here, resolved), err
}
