using System;
using System.IO;
using System.Runtime.InteropServices;
using static Voroflood.Native;
using static Voroflood.Require;

namespace Voroflood
{
    /// <summary>
    /// Keeps the latest frames of a context's calls in a ring. Creating and disposing one waits until no
    /// call or request is under way on the context. See recorder.h.
    /// </summary>
    public sealed unsafe class Recorder : Handle
    {
        public Recorder(Context context, RecorderOptions? options = null)
        {
            using var call = Call.Begin();
            IntPtr owner = call.Use(NotNull(context, nameof(context)), Access.Change), created;
            context.Requests.FinishAllOf(context);
            RecorderOptions chosen = options ?? RecorderOptions.Default;
            vf_recorder_create(owner, &chosen, &created).Check();
            Adopt(created, context);
        }

        private protected override Access AccessToParent => Access.Change;

        /// <summary>Makes a frame of the calls since the last. Its number is the game's tick, and must go up.</summary>
        public void EndFrame(ulong number)
        {
            using (Read()) vf_recorder_end_frame(handle, number).Check();
        }

        /// <summary>Gives a name from this frame on. An empty one takes it away.</summary>
        public void SetName(NameKind kind, uint id, string name)
        {
            using var call = Read();
            fixed (byte* text = Utf8.Bytes(name)) vf_recorder_set_name(handle, kind, id, text).Check();
        }

        /// <summary>Writes the ring's whole frames as a recording.</summary>
        public void Write(Stream stream) => new RecordingWriter(this, stream).WriteNewFrames();

        private protected override void Destroy()
        {
            Root.Requests.FinishAllOf(Root);
            vf_recorder_destroy(handle);
        }
    }

    /// <summary>Streams a recorder's frames as they come. The stream must not use the recorder's context.</summary>
    public sealed unsafe class RecordingWriter
    {
        static readonly vf_writer_write write = Write;

        readonly Recorder recorder;
        readonly Stream stream;
        ulong cursor;

        public RecordingWriter(Recorder recorder, Stream stream) =>
            (this.recorder, this.stream) = (NotNull(recorder, nameof(recorder)), NotNull(stream, nameof(stream)));

        /// <summary>Adds the frames that have ended since the last time, and are still in the ring.</summary>
        public void WriteNewFrames()
        {
            using var call = Call.Begin();
            IntPtr source = call.Read(recorder);
            var target = GCHandle.Alloc(stream);
            var writer = new vf_writer
            {
                write = Marshal.GetFunctionPointerForDelegate(write),
                user = (void*)GCHandle.ToIntPtr(target),
            };
            Status status;
            fixed (ulong* place = &cursor) status = vf_recorder_write(source, &writer, place);
            target.Free();
            status.Check();
        }

        [MonoPInvokeCallback(typeof(vf_writer_write))]
        static byte Write(void* user, void* bytes, nuint size)
        {
            try
            {
                var stream = (Stream)GCHandle.FromIntPtr((IntPtr)user).Target;
                stream.Write(new ReadOnlySpan<byte>(bytes, checked((int)size)));
                return 1;
            }
            catch (Exception failure)
            {
                Call.ThrowLater(failure);
                return 0;
            }
        }
    }
}
