using System;
using System.Buffers;
using System.Collections.Generic;
using System.Threading;
using static Voroflood.Native;

namespace Voroflood
{
    /// <summary>
    /// Work that goes on beside the frame. It has a copy of its inputs, and keeps its outputs pinned:
    /// leave those alone until it is done. End each with <see cref="Wait"/>. The default is done.
    /// </summary>
    public readonly struct Request
    {
        readonly Submission submission;
        readonly long turn;

        internal Request(Submission submission, long turn) => (this.submission, this.turn) = (submission, turn);

        /// <summary>Whether <see cref="Wait"/> would return at once.</summary>
        public bool IsDone => submission?.IsDone(turn) ?? true;

        /// <summary>Waits, lets go of the outputs, and throws if the work failed. A second wait does nothing.</summary>
        public void Wait() => submission?.Wait(turn);
    }

    /// <summary>A context's submissions, which are used again so that a frame makes no garbage.</summary>
    sealed class Requests
    {
        readonly Stack<Submission> idle = new();
        volatile Submission newest;

        public Submission Open(Handle owner)
        {
            lock (idle)
            {
                Submission submission = idle.Count > 0 ? idle.Pop() : newest = new Submission(this, newest);
                submission.Owner = owner;
                return submission;
            }
        }

        public void PutBack(Submission submission)
        {
            lock (idle) idle.Push(submission);
        }

        /// <summary>Waits for those of an object and its children, on which no call may be under way.</summary>
        public void FinishAllOf(Handle ancestor)
        {
            for (Submission each = newest; each != null; each = each.Older)
                if (each.IsOf(ancestor))
                    lock (each)
                        if (each.IsOf(ancestor)) each.Finish(); // It may have had another turn meanwhile.
        }
    }

    /// <summary>A vf_request, and the memory that it uses. Each turn serves one Request.</summary>
    sealed unsafe class Submission : IDisposable
    {
        public readonly Submission Older;
        public volatile Handle Owner;

        readonly Requests pool;
        readonly List<MemoryHandle> pins = new();
        readonly List<long[]> copies = new();
        int copyCount;
        IntPtr request;
        long turn;
        VorofloodException failure;

        public Submission(Requests pool, Submission older) => (this.pool, Older) = (pool, older);

        public bool IsOf(Handle ancestor) =>
            Owner is Handle owner && (owner == ancestor || owner.IsDescendantOf(ancestor));

        public T* Pin<T>(Memory<T> output, double count, string name) where T : unmanaged
        {
            if (output.Equals(default(Memory<T>))) return null;
            Require.Length(output.Length, count, name);
            MemoryHandle pin = output.Pin();
            pins.Add(pin);
            return (T*)pin.Pointer;
        }

        /// <summary>A pinned copy, since C would trust values that the game might change meanwhile.</summary>
        public Strided Copy(Strided input)
        {
            if (input.Count == 0) return input;
            if (copyCount == copies.Count) copies.Add(null);
            long[] copy = copies[copyCount];
            Arrays.Reserve(ref copy, (int)(((long)input.Count * input.Size + 7) / sizeof(long)));
            copies[copyCount++] = copy;

            byte* packed = (byte*)Pin<long>(copy, 0, null);
            input.CopyTo(packed);
            return new Strided(new Span<byte>(packed, input.Size), input.Count, input.Size, input.Size);
        }

        public Request Accept(IntPtr submitted)
        {
            lock (this) request = submitted;
            return new Request(this, turn);
        }

        /// <summary>Ends a turn in which nothing was accepted.</summary>
        public void Dispose()
        {
            if (request != IntPtr.Zero) return;
            Finish();
            EndTurn();
        }

        public bool IsDone(long askedTurn)
        {
            if (askedTurn != Interlocked.Read(ref turn)) return true;
            if (!Monitor.TryEnter(this)) return false;
            try { return askedTurn != turn || vf_request_is_done(request); }
            finally { Monitor.Exit(this); }
        }

        public void Wait(long askedTurn)
        {
            bool isCallback = Monitor.IsEntered(this);
            using var call = Call.Begin();
            lock (this)
            {
                if (askedTurn != turn || isCallback) return;
                Finish();
                VorofloodException cause = failure;
                EndTurn();
                if (cause != null) throw cause;
            }
        }

        public void Finish()
        {
            lock (this)
            {
                IntPtr waited = request;
                request = IntPtr.Zero;
                failure ??= vf_request_wait(waited).Failure();
                foreach (MemoryHandle pin in pins) pin.Dispose();
                pins.Clear();
            }
        }

        void EndTurn()
        {
            (copyCount, failure, Owner) = (0, null, null);
            Interlocked.Increment(ref turn);
            pool.PutBack(this);
        }
    }
}
