package farm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// partSize bounds what is in flight, and what is sent again after a failure. The object store does neither.
	partSize = 8 << 20
	// slowestLink, in bytes a second, sets how long a part may take.
	slowestLink = 128 << 10
)

// ErrFull is wrapped by the error for a file that there is no room for.
var ErrFull = errors.New("the farm is full")

// A Blob is a file in the object store, as the objects NAME.0, NAME.1 and so on.
type Blob struct {
	Name string `json:"name"`
	Size int64  `json:"size"`
}

func (b Blob) part(offset int64) string { return fmt.Sprintf("%s.%d", b.Name, offset/partSize) }

func transfer(ctx context.Context, size int64, try func(context.Context) error) error {
	timeout := setupTimeout + time.Duration(size)*time.Second/slowestLink
	ctx, cancel := context.WithTimeout(ctx, patience+2*timeout)
	defer cancel()
	return retry(ctx, timeout, try)
}

// Upload stores a file under a new name.
func (c *Client) Upload(ctx context.Context, file io.ReaderAt, size int64) (Blob, error) {
	info, err := streamInfo(ctx, c.chunks)
	if err != nil {
		return Blob{}, err
	}
	if room, err := strconv.ParseInt(info.Config.Metadata[roomKey], 10, 64); err == nil && int64(info.State.Bytes)+size > room {
		return Blob{}, fmt.Errorf("%w: its files take %d of %d MB\n  Restart `farm serve` with a shorter --keep, or on a larger disk", ErrFull, info.State.Bytes>>20, room>>20)
	}
	blob := Blob{Name: newID() + newID(), Size: size}
	for offset := int64(0); offset < size; offset += partSize {
		length := min(partSize, size-offset)
		err := transfer(ctx, length, func(ctx context.Context) error {
			_, err := c.files.Put(ctx, jetstream.ObjectMeta{Name: blob.part(offset)}, io.NewSectionReader(file, offset, length))
			return err
		})
		if err != nil {
			return Blob{}, err
		}
	}
	return blob, nil
}

// Download writes out a stored file.
func (c *Client) Download(ctx context.Context, blob Blob, to io.Writer) error {
	var part bytes.Buffer
	for offset := int64(0); offset < blob.Size; offset += partSize {
		// A replica may not have the newest objects yet, so one is given up for lost only after a while.
		lost := time.Now().Add(setupTimeout)
		err := transfer(ctx, min(partSize, blob.Size-offset), func(ctx context.Context) error {
			part.Reset()
			err := c.readObject(ctx, blob.part(offset), &part)
			if (errors.Is(err, jetstream.ErrObjectNotFound) || errors.Is(err, jetstream.ErrMsgNotFound)) && time.Now().After(lost) {
				return final{errors.New("the files are older than the farm keeps them")}
			}
			return err
		})
		if err == nil {
			_, err = part.WriteTo(to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readObject fetches the chunks itself. The store's own Get makes a consumer for each object, which in a cluster is
// two decisions of all its servers for every job.
func (c *Client) readObject(ctx context.Context, name string, into *bytes.Buffer) error {
	info, err := c.files.GetInfo(ctx, name)
	if err != nil {
		return err
	}
	chunks, sequence := jetstream.WithGetMsgSubject("$O."+filesBucket+".C."+info.NUID), uint64(0)
	for n := uint32(0); n < info.Chunks && into.Len() < partSize; n++ {
		chunk, err := c.chunks.GetMsg(ctx, sequence+1, chunks)
		if err != nil {
			return err
		}
		sequence = chunk.Sequence
		into.Write(chunk.Data)
	}
	digest := sha256.New()
	if digest.Write(into.Bytes()); jetstream.GetObjectDigestValue(digest) != info.Digest {
		return final{jetstream.ErrDigestMismatch}
	}
	return nil
}
