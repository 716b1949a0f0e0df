namespace LodestarPort.Adapter;

/// <summary>Splits a stream into lines of any length, without decoding them.</summary>
internal sealed class LineReader(Stream input)
{
    private byte[] _buffer = new byte[1 << 16];
    private int _start;
    private int _end;

    /// <summary>Reads a line, which stays valid until the next call.</summary>
    public bool TryRead(out ReadOnlyMemory<byte> line)
    {
        int searched = 0;
        do
        {
            var pending = _buffer.AsMemory(_start.._end);
            int newline = pending.Span[searched..].IndexOf((byte)'\n');
            if (newline >= 0)
            {
                line = pending[..(searched + newline)];
                _start += line.Length + 1;
                return true;
            }

            searched = pending.Length;
        }
        while (TryFill());

        line = _buffer.AsMemory(_start.._end);
        _start = _end;
        return !line.IsEmpty;
    }

    private bool TryFill()
    {
        if (_start > 0)
        {
            _buffer.AsSpan(_start.._end).CopyTo(_buffer);
            (_start, _end) = (0, _end - _start);
        }
        else if (_end == _buffer.Length)
        {
            Array.Resize(ref _buffer, checked(2 * _buffer.Length));
        }

        int count = input.Read(_buffer.AsSpan(_end));
        _end += count;
        return count > 0;
    }
}
