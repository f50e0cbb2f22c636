// Bakes by the real program, with real shards, ranks and kills.
#include "cli/bakes.h"

#include <math.h>
#include <string.h>

static void assert_same_layer(const char *folder, const char *other, const char *name)
{
    const layer a = assemble(folder, name), b = assemble(other, name);
    assert_int_equal(a.width * a.height, b.width * b.height);
    assert_memory_equal(a.values, b.values, a.width * a.height * sizeof *a.values);
    free(a.values);
    free(b.values);
}

#define ALL_LAYERS "--layers biome,region,weights,slope,normals,flow,depth,control "

static void the_tiles_hold_the_librarys_world_whatever_their_size(void **state)
{
    (void)state;
    assert_int_equal(run(BAKE ALL_LAYERS
                         "-o one --size 150x101 --heights -400,1600 && "
                         "voroflood bake -o many --settings one/world.json --tile 47 --threads 3"),
                     0);
    static const char *const names[] = {"height", "biome",   "region", "weights0", "weights1",
                                        "slope",  "normals", "flow",   "depth",    "control"};
    for (size_t i = 0; i < COUNT_OF(names); i++) assert_same_layer("one", "many", names[i]);

    replanned world = replan("many");
    static float heights[101][150], flows[101][150], depths[101][150];
    assert_ok(vf_terrain_tile(
        world.terrain, &(vf_tile){.grid = {.width = 150, .height = 101}},
        &(vf_terrain_layers){.heights = *heights, .flows = *flows, .water_depths = *depths}));

    const layer codes = assemble("many", "height"), biomes = assemble("many", "biome");
    const layer flow = assemble("many", "flow"), depth = assemble("many", "depth");
    for (size_t i = 0; i < codes.width * codes.height; i++) {
        const size_t x = i % 150, y = 100 - i / 150;
        const double height = -400 + codes.values[i] * 2000.0 / 65535;
        assert_float_equal((float)height, heights[y][x], 0.032f);
        assert_int_equal(height < 0, biomes.values[i] == VF_BIOME_SEA);
        assert_int_equal(height >= 480, biomes.values[i] >= VF_BIOME_ALPINE);
        assert_float_equal((float)flow.values[i] / 255, flows[y][x], 0.002f);
        assert_float_equal((float)depth.values[i] * 2000 / 65535, depths[y][x], 0.032f);
        assert_int_equal(depth.values[i] > 0, depths[y][x] > 0);
        assert_true(depth.values[i] > 0 || height >= 0);
    }
    free(codes.values);
    free(biomes.values);
    free(flow.values);
    free(depth.values);
    free_replanned(&world);
}

static float channel_of(uint32_t pixel, unsigned channel)
{
    return (float)(pixel >> 8 * channel & 0xFF) / 127.5f - 1;
}

// Unreal's green channel points south.
static void slopes_and_normals_are_those_of_the_stored_heights(void **state)
{
    (void)state;
    for (int is_unreal = 0; is_unreal < 2; is_unreal++) {
        const char *preset = is_unreal ? "unreal" : "plain";
        assert_int_equal(run(BAKE "-o %s --preset %s --size 127x127 --heights -400,1600 --layers "
                                  "slope,normals",
                             preset, preset),
                         0);
        const layer codes = assemble(preset, "height"), slopes = assemble(preset, "slope");
        const layer normals = assemble(preset, "normals");
        const float per_code = 2000.0f / 65535 / (2 * 16384.0f / (float)(127 - is_unreal));
        float steepest = 0;
        for (size_t y = 1; y < 126; y++)
            for (size_t i = y * 127 + 1; i < y * 127 + 126; i++) {
                const float east =
                    ((float)codes.values[i + 1] - (float)codes.values[i - 1]) * per_code;
                const float north =
                    ((float)codes.values[i - 127] - (float)codes.values[i + 127]) * per_code;
                const float rise = hypotf(east, north), up = 1 / hypotf(rise, 1);
                assert_float_equal((float)slopes.values[i] * 90 / 255, atanf(rise) * 57.2958f,
                                   0.25f);
                assert_float_equal(channel_of(normals.values[i], 0), -east * up, 0.006f);
                assert_float_equal(channel_of(normals.values[i], 1),
                                   (is_unreal ? north : -north) * up, 0.006f);
                assert_float_equal(channel_of(normals.values[i], 2), up, 0.006f);
                steepest = fmaxf(steepest, rise);
            }
        assert_true(steepest > 0.2f);
        free(codes.values);
        free(slopes.values);
        free(normals.values);
    }
    assert_done(run("rm -r unreal"));
}

static void the_control_map_blends_the_two_heaviest_covers(void **state)
{
    (void)state;
    assert_int_equal(run(BAKE "-o blend --size 99x99 --layers weights,control"), 0);
    const layer low = assemble("blend", "weights0"), high = assemble("blend", "weights1");
    const layer control = assemble("blend", "control");
    size_t blended_count = 0;
    for (size_t i = 0; i < control.width * control.height; i++) {
        const uint32_t bits = control.values[i], base = bits >> 27, overlay = bits >> 22 & 31;
        const uint64_t weights = low.values[i] | (uint64_t)high.values[i] << 32;
        assert_true(base < VF_COVER_COUNT && overlay < VF_COVER_COUNT && (bits & 0x3FFF) == 0);
        const unsigned first = weights >> 8 * base & 0xFF;
        const unsigned second = overlay == base ? 0 : weights >> 8 * overlay & 0xFF;
        for (unsigned cover = 0; cover < VF_COVER_COUNT; cover++)
            assert_true(cover == base || (weights >> 8 * cover & 0xFF) <= second);
        assert_true(second <= first);
        assert_float_equal((float)(bits >> 14 & 0xFF) / 255,
                           (float)second / (float)(first + second), 0.004f);
        blended_count += second > 0;
    }
    assert_true(blended_count > 100);
    free(low.values);
    free(high.values);
    free(control.values);
}

static void every_engine_gets_the_same_ground_and_its_own_numbers(void **state)
{
    (void)state;
    assert_int_equal(
        run(BAKE "-o unity --size 257x257 --preset unity --tile 129 --heights -400,1600"), 0);
    assert_printed("terrain_height              2000.0");
    assert_int_equal(
        run(BAKE "-o godot --size 257x257 --preset godot --tile 256 --heights -400,1600"), 0);
    assert_printed("vertex_spacing              64.0");
    assert_same_layer("unity", "godot", "height");

    assert_int_equal(run(BAKE "-o unreal --region-size 100 --size 253x253 --preset unreal --tile "
                              "127 --extent 252 --heights -256,255.9921875"),
                     0);
    assert_printed("[100.0, 100.0, 100.0]"); // Unreal's own defaults.
    assert_printed("[0.0, 0.0, 0.0]");
    assert_int_equal(
        run(BAKE
            "-o twin --settings unreal/world.json --preset godot --region-size 100 && " BAKE
            "-o twin2 --settings twin/world.json --preset unreal --tile 127 --region-size 100"),
        0);
    assert_same_layer("twin", "twin2", "height");
}

// 253 is 11 times 23, and the side of a landscape of two components.
static void world_partition_gets_a_whole_landscape_in_tiles_side_by_side(void **state)
{
    (void)state;
    assert_int_equal(run(BAKE "-o parted --size 253x253 --preset unreal --layers height --tile 23"),
                     0);
    assert_printed("tiles_share_edges           false");
    assert_int_equal(run(BAKE "-o single --size 253x253 --preset unreal --layers height"), 0);
    assert_same_layer("parted", "single", "height");
    assert_failed(run(BAKE "-o none --size 230x230 --preset unreal --tile 23"), 2, "cannot take");
}

static void a_landscape_that_is_not_square_is_one_file(void **state)
{
    (void)state;
    static const unsigned sizes[][2] = {{1009, 505}, {127, 505}, {190, 64}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_int_equal(run(BAKE
                             "-o oblong%zu --size %ux%u --preset unreal --layers height >log && "
                             "voroflood bake -o oblong%zu --settings oblong%zu/world.json >log && "
                             "ls oblong%zu/height",
                             i, sizes[i][0], sizes[i][1], i, i, i),
                         0);
        assert_file_holds("out", "height_x0_y0.png\n");
        char path[64];
        size_t sample_size;
        snprintf(path, sizeof path, "oblong%zu/height/height_x0_y0.png", i);
        free(read_samples(path, sizes[i][0], sizes[i][1], &sample_size));
        assert_int_equal(sample_size, 2);
    }
}

static void unitys_files_sort_in_the_order_of_their_tiles(void **state)
{
    (void)state;
    assert_int_equal(run(BAKE
                         "-o row --size 353x33 --preset unity --tile 33 --layers height >log && "
                         "ls row/height | sed -n '3p;$p'"),
                     0);
    assert_file_holds("out", "height_02_00.raw\nheight_10_00.raw\n");
}

static void wrong_settings_are_named_with_what_would_do(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--size 4096x4096 --preset unity", "nearest is --size 4097x4097"},
        {"--size 1024x1024 --preset unreal", "nearest is --size 1009x1009"},
        {"--size 20000x64 --preset godot", "nearest is --size 16384x64"},
        {"--size 513x513 --preset unity --tile 256", "nearest is --tile 257"},
        {"--size 129x129 --preset godot", "between 0.25 and 100 m, and this one is 128 m"},
        {"--size 16384x16384 --preset godot --extent 4000", "this one is 0.244156 m"},
        {"--size 513x257 --preset godot", "stretch this world; give --extent 16384,8192"},
        {"--size 33x33 --preset unity --extent 100001 --region-size 9000 --heights -9,9",
         "side to 100000 m"},
        {"--size 33x33 --preset unity --heights -2000,8001", "this one's is 10001 m"},
        {"--size 64x64 --tile 15", "from 16 to"},
        {"--size 64x64 --shard 2/2", "I from 0 to N - 1"},
        {"--size 64x64 --heights -400,1600 --sea-level 5000", "from -380 to 1580"},
        {"--size 64x64 --shape moon", "island|continents|archipelago"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_failed(run(BAKE "-o none %s", cases[i][0]), 2, cases[i][1]);
    scratch_write_text("odd.json",
                       "{\"format\": 1, \"generator\": 1, \"settings\": {\"sede\": 1}}");
    assert_failed(run(BAKE "-o none --settings odd.json"), 1, "\"sede\" is not a setting");
    scratch_write_text("odd.csv", "x,y,biome\n1,2,lava\n");
    assert_failed(run(BAKE "-o none --size 64x64 --sites odd.csv"), 1,
                  "line 2: the biome \"lava\" must be one of sea|");
    scratch_write_text("odd.csv", "x,y,height\n1,2,\n\n3,4,900\n20000,5,\n");
    assert_failed(run(BAKE "-o none --size 64x64 --sites odd.csv"), 1,
                  "odd.csv, line 5: (20000, 5) is outside the extent");
    assert_failed(run(BAKE "-o none --size 64x64 --sites odd.csv --heights -10,90"), 1,
                  "odd.csv, line 4: the height 900 is outside the heights, -10 to 90");
    assert_int_equal(run("test -e none"), 1);
}

static void columns_that_may_be_misspelt_are_named_in_a_warning(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {",x,y,hieght,boime,Name\n0,1,2,300,desert,A\n", "ignores \"hieght\", \"boime\"\n"},
        {"# x y altitude (m)\n1,2,300\n", "ignores \"altitude\"\n"},
        {"x,y,elevation (m)\n1,2,300\n", ""},
        {"x,y,height,biome,name,weight\n1,2,300,,A,7\n", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write_text("extra.csv", cases[i][0]);
        assert_done(run(BAKE "-o extra%zu --size 16x16 --sites extra.csv >/dev/null 2>log && "
                             "sed -n 's/^voroflood: warning: extra.csv: .* and //p' log",
                        i));
        assert_file_holds("out", cases[i][1]);
    }
}

static void advice_on_a_table_of_sites_can_be_followed(void **state)
{
    (void)state;
    scratch_write_text("doubt.csv", "x;y\n1.234;5.678\n");
    assert_failed(run(BAKE "-o doubt --size 16x16 --sites doubt.csv"), 1, "give --decimal point");
    assert_int_equal(run(BAKE "-o doubt --size 16x16 --sites doubt.csv --decimal point"), 0);

    // A bake has no --columns.
    scratch_write_text("doubt.csv", "u,v\n1,2\n");
    assert_failed(run(BAKE "-o none --size 16x16 --sites doubt.csv"), 1, "it starts \"u,v\"\n");
    scratch_write_text("doubt.csv", "x,y,name,name\n1,2,a,b\n");
    assert_failed(run(BAKE "-o none --size 16x16 --sites doubt.csv"), 1, "named name; keep one");
}

static void a_manifest_makes_the_same_bake_without_its_mask_and_sites(void **state)
{
    (void)state;
    scratch_write_text("sites.csv",
                       "name,y,x,height\r\n\"\"\"Old\"\" Keep\",9000,4000,300\r\n,2000,12000,\r\n");
    assert_int_equal(
        run(BAKE "-o paper --size 16x16 && " BAKE
                 "-o first --size 70x70 --mask paper/preview.png --land light --sites sites.csv "
                 "--tops flat --variation 0.1 --borders organic"),
        0);
    assert_int_equal(
        run("rm -r paper sites.csv && voroflood bake -o again --settings first/world.json "
            "&& diff -r first again && cat again/world.json"),
        0);
    assert_printed("\"name\": \"\\\"Old\\\" Keep\"");
}

// Users keep such files, so these are never baked afresh.
#define FORMAT_1 STORED_DIR "/world_format_1.json"
#define FORMAT_2 STORED_DIR "/format_2/world.json"

static void assert_settings_kept(const char *manifest, size_t count)
{
    assert_int_equal(
        run("rm -rf kept && voroflood bake --backend cpu -o kept --settings '%s'", manifest), 0);
    json_t *stored = json_load_file(manifest, 0, NULL), *made = load_world("kept");
    json_t *settings = json_object_get(stored, "settings");
    assert_int_equal(whole_in(made, "format"), 2);
    assert_int_equal(json_object_size(settings), count);
    for (void *pair = json_object_iter(settings); pair;
         pair = json_object_iter_next(settings, pair))
        assert_true(json_equal(
            json_object_iter_value(pair),
            json_object_get(json_object_get(made, "settings"), json_object_iter_key(pair))));
    json_decref(stored);
    json_decref(made);
}

static void a_stored_manifest_of_each_format_keeps_every_setting(void **state)
{
    (void)state;
    assert_settings_kept(FORMAT_1, 20);
    assert_settings_kept(FORMAT_2, 25);
}

static void a_bake_of_format_1_is_neither_continued_nor_overwritten(void **state)
{
    (void)state;
    assert_done(run("mkdir -p v1/height && echo old >v1/height/height_0_0.raw && "
                    "(head -4 '%s' | sed '$s/,$//'; echo }) >v1/bake.json && cp -r v1 v1_before",
                    FORMAT_1));
    const char *const again = "voroflood bake --backend cpu -o v1 --settings v1/bake.json 2>&1";
    assert_int_equal(run("%s", again), 1);
    assert_printed("unfinished bake by an earlier version");
    assert_printed("another folder, where --settings v1/bake.json keeps");
    assert_done(
        run("diff -r v1 v1_before && tee v1_before/world.json <'%s' >v1/world.json", FORMAT_1));
    assert_int_equal(run("%s", again), 1);
    assert_printed("holds a finished bake by an earlier version");
    assert_done(run("diff -r v1 v1_before"));
}

static void only_heights_that_were_given_outlast_a_new_extent(void **state)
{
    (void)state;
    assert_int_equal(
        run(BAKE
            "-o free --size 16x16 && " BAKE "-o fixed --size 16x16 --heights -90,900 && " BAKE
            "-o small --size 16x16 --extent 8000 && " BAKE
            "-o shrunk --settings free/world.json --extent 8000 && diff -r small shrunk && " BAKE
            "-o held --settings fixed/world.json --extent 8000 && cat held/bake.json"),
        0);
    assert_printed("\"heights\": [-90.0, 900.0]");
}

static void an_earlier_generators_settings_open_with_a_warning(void **state)
{
    (void)state;
    scratch_write_text("early.json", "{\"format\": 1, \"generator\": 0, \"settings\": {}}");
    assert_int_equal(run(BAKE "-o early --size 16x16 --settings early.json 2>&1"), 0);
    assert_printed("early.json is from an earlier generator");
    scratch_write_text("late.json", "{\"format\": 1, \"generator\": 999, \"settings\": {}}");
    assert_failed(run(BAKE "-o late --size 16x16 --settings late.json"), 1, "a later version");
}

static void a_folder_of_other_files_or_another_bake_is_left_alone(void **state)
{
    (void)state;
    assert_int_equal(
        run("mkdir -p art/height && echo mine >art/height/height_x0_y0.png && cp -r art art0"), 0);
    assert_failed(run(BAKE "-o art --size 64x64"), 1,
                  "height/height_x0_y0.png, which this bake would overwrite");
    assert_int_equal(run("diff -r art art0"), 0);

    assert_int_equal(run("mkdir notes && echo mine >notes/biome && cp -r notes notes0"), 0);
    assert_failed(run(BAKE "-o notes --size 64x64"), 1, "notes holds biome");
    assert_int_equal(run("diff -r notes notes0"), 0);

    assert_int_equal(run(BAKE "-o half --size 64x64 --shard 1/2 && echo {} >half/world.json"), 0);
    assert_failed(run(BAKE "-o half --size 64x64"), 1, "half/world.json is not a bake's");

    assert_int_equal(run(BAKE "-o old --size 64x64 && cp -r old old0"), 0);
    assert_failed(run(BAKE "-o old --size 64x64 --seed 1"), 1, "its seed is 0, not 1");
    assert_failed(run(BAKE "-o old --size 64x64 --land light --mask old/preview.png"), 1, "mask");
    assert_int_equal(run("diff -r old old0 && sed -i 's/\"generator\": /&9/' old/bake.json"), 0);
    assert_failed(run(BAKE "-o old --size 64x64"), 1, "a later version");
}

#define LARGE BAKE "--size 1536x1024 --tile 128 "

static void assert_same_as_in_one_go(const char *folder)
{
    assert_int_equal(run("(test -e whole || " LARGE "-o whole) && diff -r whole %s", folder), 0);
}

static void a_killed_bake_resumes_with_the_same_bytes(void **state)
{
    (void)state;
    assert_int_equal(
        run(LARGE "-o killed --threads 1 & until test -e killed/height/height_x2_y0.png || ! kill "
                  "-0 $!; do sleep 0.01; done; kill -9 $!; wait; test ! -e killed/world.json"),
        0);
    assert_int_equal(run(LARGE "-o killed 2>&1"), 0);
    assert_printed("Resuming");
    assert_same_as_in_one_go("killed");
}

static void an_interrupted_bake_leaves_no_partial_file(void **state)
{
    (void)state;
    // Wine removes a file only once it is closed, so there the folder stays, empty.
    assert_int_equal(
        run("(until test -e stopped/height/height_x2_y0.png; do sleep 0.01; done; kill "
            "-INT $(cat pid)) & sh -c 'echo $$ >pid; exec " LARGE
            "-o stopped --threads 1'; wait; find stopped -path '*.partial%s'",
            tests_windows() ? "/*" : ""),
        0);
    assert_file_holds("out", "");
    assert_int_equal(run("test ! -e stopped/world.json && " LARGE "-o stopped"), 0);
    assert_same_as_in_one_go("stopped");
}

static void a_full_disk_leaves_only_whole_files(void **state)
{
    (void)state;
    assert_failed(run("ulimit -f 40; " LARGE "-o full"), 1, "cannot write full/");
    assert_int_equal(run(LARGE "-o full"), 0);
    assert_same_as_in_one_go("full");
}

static void the_last_shard_completes_the_bake(void **state)
{
    (void)state;
    assert_int_equal(run(LARGE "-o farm --shard 2/3 2>&1 & " LARGE
                               "-o farm --shard 0/3 && wait $! && test ! -e farm/world.json"),
                     0);
    assert_printed("left to the others");
    assert_int_equal(run(LARGE "-o farm --shard 1/3 2>&1"), 0);
    assert_printed("The bake is complete");
    assert_same_as_in_one_go("farm");
}

#define SRUN_TASK "setsid -w env SLURM_STEP_ID=0 SLURM_NTASKS=9 SLURM_STEP_NUM_TASKS=3 "
#define TINY BAKE "--size 64x64 --tile 16 --layers height "

static void the_tasks_of_srun_share_the_tiles(void **state)
{
    (void)state;
    // A task may have the variables of srun's MPI plug-in, or of the shell that srun was typed in.
    assert_int_equal(run(SRUN_TASK "SLURM_PROCID=0 PMIX_RANK=0 " TINY "-o step && " SRUN_TASK
                                   "SLURM_PROCID=2 SLURM_PTY_PORT=1 " TINY
                                   "-o step && test ! -e step/world.json && "
                                   "ls step/height | wc -l"),
                     0);
    assert_file_holds("out", "11\n");
    assert_int_equal(
        run(SRUN_TASK "SLURM_PROCID=1 " TINY "-o step && " TINY "-o lone && diff -r step lone"), 0);
}

static void a_lone_process_in_a_slurm_job_bakes_the_whole_world(void **state)
{
    (void)state;
    skip_on_windows("It has no /dev/tty, by which Slurm's shell is known");
    static const char *const commands[] = {
        "SLURM_JOB_ID=7 SLURM_NTASKS=4 SLURM_PROCID=0 SLURM_LOCALID=0 " TINY "-o job", // sbatch
        SRUN_TASK "SLURM_PROCID=0 SLURM_STEP_ID=4294967290 " TINY "-o job",            // salloc
        "script -qec 'SLURM_STEP_NUM_TASKS=3 SLURM_PROCID=0 SLURM_PTY_PORT=1 " TINY
        "-o job' log", // srun --pty
        SRUN_TASK "SLURM_PROCID=1 " TINY "-o job --shard 0/1",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_int_equal(run("%s && rm job/world.json && rm -r job", commands[i]), 0);
}

// Ranks that each baked all the tiles would each say that the bake is complete.
static void mpi_ranks_share_the_tiles(void **state)
{
    (void)state;
    skip_on_windows("It has no MPI module");
#ifdef MPIEXEC
    assert_int_equal(run("ASAN_OPTIONS=detect_leaks=0 " MPIEXEC
                         " --allow-run-as-root --oversubscribe --mca btl self,vader -n 4 " LARGE
                         "-o ranks >log 2>&1 && grep -c complete log"),
                     0);
    assert_file_holds("out", "1\n");
    assert_same_as_in_one_go("ranks");
#else
    skip();
#endif
}

static void the_program_does_not_link_mpi(void **state)
{
    (void)state;
    skip_on_windows("It has no MPI module");
    assert_done(run("ldd \"$(command -v voroflood)\" >libraries"));
    assert_done(run("grep -q libpopt libraries && ! grep libmpi libraries"));
}

static void only_a_bake_under_a_launcher_needs_the_mpi_module(void **state)
{
    (void)state;
    skip_on_windows("It has no MPI module");
#ifdef HAS_MPI_MODULE
    assert_done(run("mkdir -p moved/bin && cp \"$(command -v voroflood)\" moved/bin"));
    assert_failed(run("PMI_RANK=0 moved/bin/" BAKE "--size 64x64 -o alone"), 1,
                  "needs MPI, which cannot be loaded");
    assert_done(run("test ! -e alone"));
    assert_int_equal(run("moved/bin/" BAKE "--size 64x64 -o alone"), 0);
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tiles_hold_the_librarys_world_whatever_their_size),
        cmocka_unit_test(slopes_and_normals_are_those_of_the_stored_heights),
        cmocka_unit_test(the_control_map_blends_the_two_heaviest_covers),
        cmocka_unit_test(every_engine_gets_the_same_ground_and_its_own_numbers),
        cmocka_unit_test(world_partition_gets_a_whole_landscape_in_tiles_side_by_side),
        cmocka_unit_test(a_landscape_that_is_not_square_is_one_file),
        cmocka_unit_test(unitys_files_sort_in_the_order_of_their_tiles),
        cmocka_unit_test(wrong_settings_are_named_with_what_would_do),
        cmocka_unit_test(columns_that_may_be_misspelt_are_named_in_a_warning),
        cmocka_unit_test(advice_on_a_table_of_sites_can_be_followed),
        cmocka_unit_test(a_manifest_makes_the_same_bake_without_its_mask_and_sites),
        cmocka_unit_test(a_stored_manifest_of_each_format_keeps_every_setting),
        cmocka_unit_test(a_bake_of_format_1_is_neither_continued_nor_overwritten),
        cmocka_unit_test(only_heights_that_were_given_outlast_a_new_extent),
        cmocka_unit_test(an_earlier_generators_settings_open_with_a_warning),
        cmocka_unit_test(a_folder_of_other_files_or_another_bake_is_left_alone),
        cmocka_unit_test(a_killed_bake_resumes_with_the_same_bytes),
        cmocka_unit_test(an_interrupted_bake_leaves_no_partial_file),
        cmocka_unit_test(a_full_disk_leaves_only_whole_files),
        cmocka_unit_test(the_last_shard_completes_the_bake),
        cmocka_unit_test(the_tasks_of_srun_share_the_tiles),
        cmocka_unit_test(a_lone_process_in_a_slurm_job_bakes_the_whole_world),
        cmocka_unit_test(mpi_ranks_share_the_tiles),
        cmocka_unit_test(the_program_does_not_link_mpi),
        cmocka_unit_test(only_a_bake_under_a_launcher_needs_the_mpi_module),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
