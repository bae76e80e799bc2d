package farm

// The layout of a job's results, beside the run folder's own files.
const (
	// ResultFile holds a job's attempts as a JSON list of `run`'s results.
	ResultFile = "result.json"
	// BenchFile holds a benchmark's figures for one device instead.
	BenchFile = "device.json"
	// WrittenFolder holds the files that the job wrote.
	WrittenFolder = "files"
)
