package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write replaces a file whole, or not at all. It follows a symbolic link.
func Write(path string, data []byte) error {
	target := path
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot write %s: it is not an ordinary file", path)
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	err := maybe.WriteFile(target, data, 0o666)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // its path is a temporary file's
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// WritePNG is Write of an image.
func WritePNG(path string, m image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, m); err != nil {
		return err
	}
	return Write(path, data.Bytes())
}
