package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"github.com/blit8/blit8/tables"
)

// The mock screen shows one pixel for each index, and is panned by one each way.
const side, pitch = 16, 80

// A mock keeps its memory in an ordinary file, and answers at the kernel's own offsets.
type mock struct {
	*os.File
	bits, visual uint32
	channels     [3][2]uint32 // offset and length of red, green and blue
}

func (m mock) ioctl(request uintptr, answer unsafe.Pointer) error {
	set := func(offset uintptr, value uint32) { *(*uint32)(unsafe.Add(answer, offset)) = value }
	const long = unsafe.Sizeof(uintptr(0))
	switch request {
	case 0x4600:
		for i, value := range []uint32{side, side, side + 1, side + 1, 1, 1, m.bits} {
			set(4*uintptr(i), value)
		}
		for i, channel := range m.channels {
			set(32+12*uintptr(i), channel[0])
			set(36+12*uintptr(i), channel[1])
		}
	case 0x4602:
		set(28+long, m.visual)
		set(40+long, pitch)
	}
	return nil
}

func memory(t *testing.T) (*os.File, []byte) {
	path, contents := filepath.Join(t.TempDir(), "fb"), bytes.Repeat([]byte{0xab}, (side+2)*pitch)
	if err := os.WriteFile(path, contents, 0o666); err != nil {
		t.Fatal(err)
	}
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f, contents
}

func TestEachLayout(t *testing.T) {
	for name, c := range map[string]struct {
		bits     uint32
		channels [3][2]uint32
		pixel    func(r, g, b uint32) uint32
	}{
		"RGB565":   {16, [3][2]uint32{{11, 5}, {5, 6}, {0, 5}}, func(r, g, b uint32) uint32 { return r>>3<<11 | g>>2<<5 | b>>3 }},
		"BGR565":   {16, [3][2]uint32{{0, 5}, {5, 6}, {11, 5}}, func(r, g, b uint32) uint32 { return b>>3<<11 | g>>2<<5 | r>>3 }},
		"ARGB1555": {16, [3][2]uint32{{10, 5}, {5, 5}, {0, 5}}, func(r, g, b uint32) uint32 { return 1<<15 | r>>3<<10 | g>>3<<5 | b>>3 }},
		"XRGB8888": {32, [3][2]uint32{{16, 8}, {8, 8}, {0, 8}}, func(r, g, b uint32) uint32 { return 0xff<<24 | r<<16 | g<<8 | b }},
		"XBGR8888": {32, [3][2]uint32{{0, 8}, {8, 8}, {16, 8}}, func(r, g, b uint32) uint32 { return 0xff<<24 | b<<16 | g<<8 | r }},
		"RGBX8888": {32, [3][2]uint32{{24, 8}, {16, 8}, {8, 8}}, func(r, g, b uint32) uint32 { return r<<24 | g<<16 | b<<8 | 0xff }},
	} {
		f, want := memory(t)
		if err := show(mock{f, c.bits, 2, c.channels}); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for i, entry := range tables.DefaultPalette() {
			rgb, at := entry.(color.RGBA), want[(1+i/side)*pitch+(1+i%side)*int(c.bits/8):]
			if v := c.pixel(uint32(rgb.R), uint32(rgb.G), uint32(rgb.B)); c.bits == 16 {
				binary.NativeEndian.PutUint16(at, uint16(v))
			} else {
				binary.NativeEndian.PutUint32(at, v)
			}
		}
		if got, _ := os.ReadFile(f.Name()); !bytes.Equal(got, want) {
			t.Errorf("%s: the memory holds %x", name, got)
		}
	}
}

func TestOtherDevicesAreLeftAlone(t *testing.T) {
	f, before := memory(t)
	for want, d := range map[string]device{
		"not a framebuffer": deviceFile{f},
		"24 bits a pixel":   mock{File: f, bits: 24, visual: 2},
		"not packed RGB":    mock{File: f, bits: 16, visual: 3},
	} {
		err := show(d)
		if after, _ := os.ReadFile(f.Name()); !strings.Contains(fmt.Sprint(err), want) || !bytes.Equal(after, before) {
			t.Errorf("the error is %v, want one with %q and nothing written", err, want)
		}
	}
}

// The kernel fills a whole struct, so a short one would be overrun.
func TestStructSizes(t *testing.T) {
	wantFixed := map[uintptr]uintptr{4: 68, 8: 80}[unsafe.Sizeof(uintptr(0))]
	if variable, fixed := unsafe.Sizeof(variableInfo{}), unsafe.Sizeof(fixedInfo{}); variable != 160 || fixed != wantFixed {
		t.Errorf("the sizes are %d and %d", variable, fixed)
	}
}
