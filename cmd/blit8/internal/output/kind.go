package output

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/gif"
	"image/png"
	"io"
	"os"
	"slices"
)

// A Kind reports whether an existing file is an earlier result of one kind.
type Kind func(old Sample) bool

// A Sample is a file's size, and up to 4 KiB from each of its ends.
type Sample struct {
	Size       int64
	Head, Tail []byte
}

// Includes reports whether path leads to an ordinary file of the kind.
func (k Kind) Includes(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	n := min(info.Size(), 4<<10)
	s := Sample{info.Size(), make([]byte, n), make([]byte, n)}
	if _, err := io.ReadFull(f, s.Head); err != nil {
		return false
	}
	_, err = f.ReadAt(s.Tail, s.Size-n)
	return err == nil && k(s)
}

// A Mark is written at the end of an image, where viewers ignore it, to say which
// subcommand made it. Nothing else tells a result from an artist's indexed image.
type Mark string

// Kind returns the kind of the images that have the mark.
func (m Mark) Kind() Kind {
	return func(old Sample) bool {
		return bytes.HasSuffix(old.Tail, m.pngEnding()) || bytes.HasSuffix(old.Tail, m.gifEnding())
	}
}

// The bytes that every PNG and GIF ends in.
const pngEnd, gifEnd = "\x00\x00\x00\x00IEND\xae\x42\x60\x82", ";"

func (m Mark) pngEnding() []byte {
	// The letters' cases make the chunk optional and private, and tell an editor to
	// drop it, so that a result which someone has worked on is no longer replaced.
	chunk := []byte("blIT" + m)
	length, sum := binary.BigEndian.AppendUint32(nil, uint32(len(m))), binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk))
	return slices.Concat(length, chunk, sum, []byte(pngEnd))
}

func (m Mark) gifEnding() []byte {
	const comment = "\x21\xfe"
	return slices.Concat([]byte(comment), []byte{byte(len(m))}, []byte(m+"\x00"+gifEnd))
}

// PNG encodes an image with the mark.
func (m Mark) PNG(picture image.Image) ([]byte, error) {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return nil, err
	}
	return append(bytes.TrimSuffix(data.Bytes(), []byte(pngEnd)), m.pngEnding()...), nil
}

// GIF encodes an animation with the mark.
func (m Mark) GIF(g *gif.GIF) ([]byte, error) {
	var data bytes.Buffer
	if err := gif.EncodeAll(&data, g); err != nil {
		return nil, err
	}
	return append(bytes.TrimSuffix(data.Bytes(), []byte(gifEnd)), m.gifEnding()...), nil
}
