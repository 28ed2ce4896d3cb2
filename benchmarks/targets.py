"""Each row is a piece of work, its peer, and how many times as fast the work should be."""


def each(names, work, peer, *targets):
    """A row for each name, with one target for all or one apiece."""
    targets = targets * len(names) if len(targets) == 1 else targets
    return [
        (work.format(name), peer.format(name), target) for name, target in zip(names, targets, strict=True)
    ]


SHARED = ("hearts", "oh_hell", "spades", "euchre", "skat", "bridge")
FIRST = ("briscola", "tarocchi")
ASKED = (*FIRST, "hearts", "chiamata", "french_tarot")
PRESETS = (*FIRST, *SHARED, "brisca", "chiamata", "tressette", "french_tarot", "belote", "schnapsen")

TARGETS = [
    # The same game
    *each(SHARED, "simulate_rules[{}]", "open_spiel_native_game[{}]", 100),
    *each(SHARED, "python_random_move[{}]", "open_spiel_random_move[{}]", 8),
    *each(("hearts", "oh_hell", "bridge"), "copy[{}]", "open_spiel_clone[{}]", 5),
    *each(FIRST, "simulate_best[{}]", "yardstick_best[{}]", 0.75),
    *each(FIRST, "simulate_avx2[{}]", "yardstick_avx2[{}]", 5.0, 2.7),
    *each(FIRST, "simulate_best[{}]", "simulate_1.0_best[{}]", 1),
    *each(FIRST, "simulate_avx2[{}]", "simulate_1.0_avx2[{}]", 1),
    *each(FIRST, "simulate_best[{}]", "simulate_1.1_best[{}]", 1),
    *each(FIRST, "simulate_avx2[{}]", "simulate_1.1_avx2[{}]", 1),
    ("solve[bridge]", "dds[bridge]", 1.5),
    ("solve_many[20 contracts]", "dds[20 contracts]", 1),
    ("simulate_game[belote]", "colver_rollout", 15),
    ("solve_moves[belote]", "colver_solve_scores", 3),
    # For a game's author
    *each(FIRST, "python_first_move[{}]", "spades_first_move", 8),
    *each(FIRST, "python_random_move[{}]", "open_spiel_random_move[spades]", 8),
    ("legal[trickcore]", "legal[python]", 5),
    ("winner[trickcore]", "winner[python]", 5),
    ("set_operations[CardSet]", "set_operations[frozenset]", None),
    ("hand_off_rules", "a_budget_of_50_microseconds", 1),
    ("hand_off_rules", "open_spiel_load_skat", None),
    ("simulated_card[french_tarot]", "simulated_card[tarocchi]", 0.5),
    # For an AI's author
    *each(FIRST, "simulate_game[{}]", "simulate_rules[{}]", 0.6),
    *each(FIRST, "simulate_view[{}]", "simulate_rules[{}]", 0.33),
    *each(FIRST, "64_samples[{}]", "300_fresh_games[{}]", 1),
    *each(FIRST, "64_samples_of_a_new_view[{}]", "300_fresh_games[{}]", None),
    *each(FIRST, "simulate_two_threads[{}]", "simulate_one_thread[{}]", 1.8),
    *each(PRESETS, "quick_playout[{}]", "random_playout[{}]", 1 / 6),
    *each(PRESETS, "heuristic_payoff[{}]", "quick_payoff[{}]", 0.6),
    *each(FIRST, "copy[{}]", "spades_clone", 5),
    *each(FIRST, "from_view[{}]", "oh_hell_resample", 5, 2),
    *each(FIRST, "from_worst_view[{}]", "oh_hell_resample", None),
    ("first_sample[tarocchi]", "oh_hell_resample", None),
    *each(FIRST, "compiled_move[{}]", "spades_native_move", 5),
    *each(FIRST, "batch_step[{}]", "spades_observed_move", 40, 20),
    *each(FIRST, "batch_step[{}]", "batch_step_and_finished[{}]", None),
    *each(FIRST, "batch_step[{}]", "batch_step_and_histories[{}]", None),
    *each(FIRST, "batch_step[{}]", "batch_step_and_states[{}]", None),
    *each(FIRST, "batch_on_two_threads[{}]", "batch_on_one_thread[{}]", 1.5),
    *each(FIRST, "batch_take[{}]", "batch_step[{}]", 1 / 3),
    *each(FIRST, "batch_from_view[{}]", "batch_step[{}]", 1 / 10),
    *each((*FIRST, "chiamata"), "policy_arena_move[{}]", "a_budget_of_a_microsecond", 1),
    *each(ASKED, "model_policy[{}]", "a_budget_of_5_microseconds", 1),
    *each(ASKED, "model_value[{}]", "a_budget_of_5_microseconds", 1),
    *each(FIRST, "train_on_two_threads[{}]", "train_on_one_thread[{}]", 1.7),
    *each(FIRST, "train_on_two_processes[{}]", "train_on_one_thread[{}]", None),
    ("bytes_a_row_of_a_million", "bytes_a_row_of_300_000", 0.9),
    ("batch_of_a_million", "batch_of_100_000", None),
    *each(FIRST, "solve[{}]", "plain_search[{}]", 3),
    ("solve_many_on_two_threads", "solve_many_on_one_thread", 1.8),
    ("solve_16_tricks", "1.0_solve_16_tricks", 5),
    # For an app's author
    *each(FIRST, "view[{}]", "copy[{}]", 0.33),
    *each(FIRST, "engine_move[{}]", "a_budget_of_100_microseconds", 1),
    *each(FIRST, "engine_move[{}]", "echo_over_a_pipe", None),
    *each(PRESETS, "loads[{}]", "json_loads[{}]", 1 / 5),
    ("pbn_board", "a_budget_of_500_microseconds", 1),
    ("pbn_board", "endplay_pbn_board", None),
    ("import[trickcore]", "import[dataclasses]", None),
    *each(FIRST, "simulate_simd128[{}]", "simulate_avx2[{}]", 0.35),
    ("simulate_plain[briscola]", "yardstick_scalar[briscola]", 0.5),
    ("simulate_plain[tarocchi]", "simulate_avx2[tarocchi]", None),
    ("expert_move_avx512", "expert_move_avx2", None),
    ("expert_move_simd128", "expert_move_avx2", 0.35),
    ("expert_move_plain", "expert_move_avx2", 1 / 6),
]
