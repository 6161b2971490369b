package imagefile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

// Write replaces a file whole, or not at all. If path is a symbolic link to a
// file, it replaces that file.
func Write(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		// The wrapper would name the temporary file.
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func replace(path string, data []byte) error {
	mode := os.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode(); !mode.IsRegular() {
			return errors.New("it is not an ordinary file")
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	temp := filepath.Join(filepath.Dir(path), ".blit8-"+rand.Text())
	defer os.Remove(temp)
	if err := os.WriteFile(temp, data, mode); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// WritePNG is Write of an image.
func WritePNG(path string, m image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, m); err != nil {
		return err
	}
	return Write(path, data.Bytes())
}
