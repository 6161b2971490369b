//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestNoTwoNamesForOneFile(t *testing.T) {
	inWorkspace(t)
	here, err := os.Getwd()
	must(t, err)
	save(t, "a.jpg", sprite)
	save(t, "art/a.gif", sprite)
	save(t, "art/a.jpg", sprite)
	must(t, os.Symlink(".", "same"))
	must(t, os.Symlink("art/tiles", "deep"))
	must(t, os.Symlink("a.indexed.png", "b.indexed.png")) // to a file that is not there yet
	must(t, os.Symlink("loop.png", "loop.png"))
	for _, inputs := range []string{"a.png " + filepath.Join(here, "a.jpg"), "a.png same/a.jpg", "art/a.gif deep/../a.jpg", "a.png b.gif"} {
		refuses(t, "convert "+inputs, "would both")
	}
	refuses(t, "convert -o loop.png a.png", "loop")
	t.Chdir(filepath.Join(here, "deep"))
	refuses(t, "convert ../a.gif "+filepath.Join(here, "art/a.jpg"), "would both")
}

func TestAReplacedFileKeepsItsModeAndLinks(t *testing.T) {
	inWorkspace(t)
	defer syscall.Umask(syscall.Umask(0o022))
	write(t, "kept/x.png", "old")
	must(t, os.Symlink("kept/x.png", "link.png"))
	for _, mode := range []os.FileMode{0o600, 0o666, 0o775} {
		must(t, os.Chmod("kept/x.png", mode))
		succeeds(t, "convert -o link.png a.png")
		info, err := os.Stat("kept/x.png")
		if must(t, err); info.Mode() != mode || len(indexed(t, "kept/x.png").Pix) != 3 {
			t.Errorf("the mode %v became %v", mode, info.Mode())
		}
	}
	succeeds(t, "tables -levels 2 -o kept")
	must(t, os.Chmod("kept/x.png", 0o444))
	must(t, os.Chmod("kept/gray.bin", 0o444))
	for _, line := range []string{"convert -o link.png b.gif", "demo -size 9x9 -o kept/x.png", "tables -levels 2 -palette rgb332 -o kept"} {
		refuses(t, line, "read-only")
	}
}

func TestAnOpenFileIsNotReplaced(t *testing.T) {
	inWorkspace(t)
	appendTo := func(path string) *os.File {
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		must(t, err)
		t.Cleanup(func() { f.Close() })
		return f
	}
	write(t, "atlas.bin", "old")
	atlas := appendTo("atlas.bin")
	status := run(strings.Fields("convert -format rgb565be -o /dev/stdout a.png"), atlas, io.Discard)
	if got := string(read(t, "atlas.bin")); status != 0 || got != "old\xf8\x00\x00\x00\x00\x1f" {
		t.Errorf("status %d, and the file holds %q", status, got)
	}
	refuses(t, fmt.Sprintf("convert -format rgb565be -o /dev/fd/%d a.png", atlas.Fd()), "use -o -")

	before := string(read(t, "a.png"))
	if run(strings.Fields("convert -o - a.png"), appendTo("a.png"), io.Discard) == 0 || string(read(t, "a.png")) != before {
		t.Error("an input was appended to")
	}
}
