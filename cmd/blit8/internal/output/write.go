package output

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
)

// ErrInterrupted is the error of [Write] if a signal should have ended the program, and has not yet.
var ErrInterrupted = errors.New("interrupted")

// Write writes every file under a temporary name, and renames them only once all
// are complete. A file that is replaced keeps its mode, and through a symbolic link
// it is the target that is replaced. A read-only file is an error.
//
// Ctrl-C is held back until no temporary file is left.
func Write(files ...File) (err error) {
	signals := make(chan os.Signal, 1)
	for _, s := range endingSignals {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	err = write(files, func() bool { return len(signals) > 0 })
	if signal.Stop(signals); len(signals) == 0 {
		return err
	}
	// Dying of the signal also stops a shell's loop, which an exit status would not.
	raise(<-signals)
	return ErrInterrupted
}

func write(files []File, interrupted func() bool) error {
	temps, places := make([]string, len(files)), make([]string, len(files))
	for i, f := range files {
		old, err := f.mayReplace()
		if err == nil {
			places[i], err = resolve(f.Path)
		}
		if err == nil {
			temps[i] = filepath.Join(filepath.Dir(places[i]), ".blit8-"+rand.Text())
			defer os.Remove(temps[i])
			err = create(temps[i], f.Data, old)
		}
		if err != nil {
			return cannotWrite(f.Path, err)
		}
		if interrupted() {
			return ErrInterrupted
		}
	}
	for i, f := range files {
		if err := os.Rename(temps[i], places[i]); err != nil {
			return cannotWrite(f.Path, err)
		}
	}
	return nil
}

// cannotWrite unwraps an error of package os, which would name a temporary file.
func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// mayReplace returns the file that is at f.Path now, or nil, and an error if it must stay.
func (f File) mayReplace() (os.FileInfo, error) {
	old, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !old.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case old.Mode()&0o222 == 0: // which would not stop root below
		return nil, errors.New("it is read-only")
	case f.Replaces != nil && !f.Replaces.Includes(f.Path):
		return nil, errors.New("it exists, and is not an earlier result of this kind; remove it, or choose another -o")
	}
	// Renaming needs no permission on the file itself, so ask for that.
	probe, err := os.OpenFile(f.Path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return old, probe.Close()
}

// create makes a new file that can take the place of old, which may be nil.
func create(path string, data []byte, old os.FileInfo) (err error) {
	mode := os.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, f.Close()) }()
	if _, err := f.Write(data); err != nil || old == nil {
		return err
	}
	// Either may be refused, by a file system without owners or modes, and then there is nothing to keep.
	copyOwner(f, old)
	f.Chmod(old.Mode()) // the umask has cut the mode above
	return f.Sync()     // or a crash could leave neither the old contents nor the new
}
