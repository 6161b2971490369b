package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestShowOnAnOrdinaryFile(t *testing.T) {
	const width, height, pitch = 32, 16, 80
	path, want := filepath.Join(t.TempDir(), "fb"), bytes.Repeat([]byte{0xab}, height*pitch)
	if err := os.WriteFile(path, want, 0o666); err != nil {
		t.Fatal(err)
	}
	if show(path, width, height+1, pitch) == nil || show(path, width, height, 2*width-1) == nil {
		t.Error("a screen that does not fit was accepted")
	}
	if err := show(path, width, height, pitch); err != nil {
		t.Fatal(err)
	}
	for y := range height {
		for x := range 2 * width {
			want[y*pitch+x] = uint8(16*y + x/4)
		}
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
		t.Errorf("the file holds %x", got)
	}
}
