using System.Numerics;

namespace LodestarPort.Numerics;

/// <summary>NumPy's seeded stream, as docs/spec-random.md gives it.</summary>
public sealed class RandomState
{
    private const int Length = 624;

    private readonly uint[] _state = new uint[Length];
    private int _position;

    /// <param name="seed">Null for a stream that differs each time.</param>
    public RandomState(long? seed)
    {
        Require(seed is null or (>= 0 and <= uint.MaxValue), "random_state must be from 0 to 2^32 - 1.");
        _state[0] = (uint)(seed ?? Random.Shared.NextInt64());
        for (uint i = 1; i < Length; i++)
        {
            _state[i] = 1812433253 * (_state[i - 1] ^ (_state[i - 1] >> 30)) + i;
        }
    }

    public double RandomSample() => ((Word() >> 5) * 67108864.0 + (Word() >> 6)) / 9007199254740992.0;

    public int[] Permutation(IEnumerable<int> source)
    {
        int[] items = source.ToArray();
        for (int i = items.Length - 1; i >= 1; i--)
        {
            uint j = UpTo((uint)i);
            (items[i], items[j]) = (items[j], items[i]);
        }

        return items;
    }

    private uint UpTo(uint most)
    {
        uint mask = BitOperations.RoundUpToPowerOf2(most + 1) - 1;
        uint bits;
        do
        {
            bits = Word() & mask;
        }
        while (bits > most);

        return bits;
    }

    private uint Word()
    {
        int i = _position;
        _position = (i + 1) % Length;
        uint joined = (_state[i] & 0x80000000) | (_state[_position] & 0x7FFFFFFF);
        uint word = _state[i] = _state[(i + 397) % Length] ^ (joined >> 1) ^ (joined % 2 == 1 ? 0x9908B0DF : 0);
        word ^= word >> 11;
        word ^= (word << 7) & 0x9D2C5680;
        word ^= (word << 15) & 0xEFC60000;
        return word ^ (word >> 18);
    }
}
