(* Every general row of proofs/theorems.txt, proved under its name.  GeneralTable.v has the statements. *)
Set Warnings "-deprecated".
From Coq Require Import Arith Reals Lra Lia Classical.
From Ineko Require Import Rules Language Power Syntax Quantities GeneralTable.
From Ineko Require Import GeneralRules GeneralStatements GeneralLanguage GeneralPlays GeneralOptimal GeneralGreedy.
From Ineko Require Import GeneralLine GeneralScaling GeneralQuantities GeneralCaps.
Open Scope R_scope.

Lemma neither_loses g : (forall P, never_loses g P) -> general_drawn g.
Proof. intros H; split; intros W; exact (proj2 (proj2 (proj2 (verdicts_agree_holds g _)) W) (H _)). Qed.

(** * The balanced line *)

Ltac by_theorem_5 := intros p q lambda alpha beta F; intros; rewrite raise_nonneg in * by lra;
  destruct (theorem_5_holds p q alpha beta (if Req_EM_T F 2 then Bazza else Alice)) as ([alice bazza] & above & below);
  [easy | easy | destruct Req_EM_T; intros ? ?; discriminate || lra .. |].

Theorem balanced_alice : balanced_alice_statement. Proof. by_theorem_5; now apply above. Qed.
Theorem balanced_bazza : balanced_bazza_statement. Proof. by_theorem_5; now apply below. Qed.
Theorem balanced_draw : balanced_draw_statement. Proof. by_theorem_5; subst lambda; apply neither_loses; now intros []. Qed.

(** * Equal exponents and equal growth *)

Section EvenMatch.
Variables (p lambda a : R) (F : player).
Hypotheses (Hp : 0 < p) (Hl : 0 < lambda) (Ha : 0 <= a).
Let g := power_game p p lambda a 1 a F.
Let c P := match P with Alice => lambda | Bazza => 1 end.
Let caps P n : cap g P n = c P * INR n ^^ a. Proof. now destruct P. Qed.
Let caps_0 P : cap g P 0 = 0. Proof. rewrite caps; simpl; rewrite power_0_l; ring. Qed.
Let c_pos P : 0 < c P. Proof. destruct P; simpl; lra. Qed.
Let positive : positive_exponents g. Proof. now intros []. Qed.
Let is_level : level g. Proof. intros [] []; cbn; field; lra. Qed.
Let roles he : spreader g he. Proof. destruct he; split; cbn; lra. Qed.

(* His moves cost her just what they cost him. *)
Lemma spread_within_cap he n : whose g n = he -> spreads_at_most g he n (cap g he n).
Proof.
  intros W v V; assert (E : forall m, (m <= n)%nat -> worth g he v m = total g he v m).
  { unfold worth; induction m as [| m IH]; intros M; cbn [total]; [easy | rewrite IH by lia; destruct same_player; [| easy]].
    unfold rho; rewrite is_level, power_1_r; [easy | apply V; [split; [lia |] |]; easy]. }
  rewrite E by easy; destruct n; [rewrite caps_0; simpl; lra | apply V; [split; [lia |] |]; easy].
Qed.

Section Stronger.
Variable he : player.
Notation she := (other he).
Hypothesis stronger : c he <= c she.

Lemma keeps_up n : cap g he n <= cap g she (S n).
Proof.
  rewrite !caps; pose proof (span_nonneg a n (S n) Ha ltac:(lia)); pose proof (power_nonneg (INR n) a); pose proof (c_pos he).
  unfold span in *; nra.
Qed.

Lemma always_safe n : turn_of g she n -> spreads_at_most g he (n - 1) (cap g he (n - 1)) /\ cap g he (n - 1) <= cap g she n.
Proof.
  destruct n as [| n]; intros [? W]; [lia |]; replace (S n - 1)%nat with n by lia.
  split; [apply spread_within_cap; now rewrite whose_pred, W, other_other | apply keeps_up].
Qed.

Lemma stronger_holds : never_loses g she /\ ~ general_greedy_wins g he.
Proof.
  split; [apply (lemma_A_holds g he (cap g he) (roles he)), always_safe |].
  intros ([| n] & W & N & R)%(greedy_wins_rooms g positive); [simpl in N; lra |].
  rewrite level_room, (whose_pred g n), W, other_other in N by easy; pose proof (keeps_up n); lra.
Qed.

Lemma stronger_wins : c he < c she -> general_wins g she /\ general_greedy_wins g she.
Proof.
  intros strictly; pose proof (c_pos he).
  assert (exists n, turn_of g she n /\ cap g he (S n) < cap g she n) as (n & [N W] & ahead).
  { setoid_rewrite caps; destruct Ha as [A | <-].
    - destruct (late_turn g she a (c he) (c she)) as (n & T & L); try easy; exists n; split; [easy |].
      pose proof (power_le (INR (S n)) (INR n + 2) a A ltac:(rewrite S_INR; lra)); nra.
    - destruct (either (whose g 1) he) as [W | W]; [exists 2%nat | exists 1%nat];
        (split; [split; [lia | congruence || now rewrite whose_S, W] | rewrite !power_0_r; simpl; lra]). }
  assert (W' : whose g (S n) = he) by now rewrite whose_S, W, other_other.
  split.
  - apply (wins_in_time g she (S n)), (proj1 (lemma_A_holds g he (cap g he) (roles he)) (S n));
      auto using always_safe, spread_within_cap; now replace (S n - 1)%nat with n by lia.
  - apply NNPP; intros loses; assert (D : general_greedy_drawn g).
    { apply (greedy_drawn_neither g positive); intros P; destruct (either P he) as [-> | ->]; [apply stronger_holds | easy]. }
    rewrite (greedy_drawn_rooms g positive) in D; generalize (D (S n)); rewrite level_room, W, W' by easy; lra.
Qed.
End Stronger.

Lemma equally_strong : lambda = 1 -> general_drawn g /\ general_greedy_drawn g.
Proof.
  intros E; assert (same : forall P, c P <= c (other P)) by (intros []; simpl; lra); split.
  - apply neither_loses; intros P; rewrite <- (other_other P); apply stronger_holds, same.
  - apply (greedy_drawn_neither g positive); intros P; apply stronger_holds, same.
Qed.
End EvenMatch.

Theorem even_match_alice : even_match_alice_statement.
Proof. red; intros; subst; apply stronger_wins with (he := Bazza); simpl; lra. Qed.
Theorem even_match_bazza : even_match_bazza_statement.
Proof. red; intros; subst; apply stronger_wins with (he := Alice); simpl; lra. Qed.
Theorem even_match_draw : even_match_draw_statement.
Proof. red; intros; subst; now apply equally_strong. Qed.

(** * Greedy play with the original budgets, and with constant ones *)

Definition greedy_band g lambda L :=
  (lambda > Rmax 1 L -> general_greedy_wins g Alice) /\ (lambda < Rmin 1 L -> general_greedy_wins g Bazza) /\
  (Rmin 1 L <= lambda <= Rmax 1 L -> general_greedy_drawn g).

Lemma linear_alice_first p q lambda : 0 < p -> 0 < q -> 0 < lambda ->
  greedy_band (power_game p q lambda 1 1 1 Alice) lambda (threshold p q).
Proof.
  intros Hp Hq Hl; destruct (original_game_holds p q lambda _ (or_intror eq_refl)) as (_ & L & E & _ & _ & G & _).
  destruct (greedy_cases p q lambda Hp Hq Hl) as (A & B & D).
  repeat split; [intros W%A | intros W%B | intros W%D]; intros a b Ga%G Gb%G; specialize (W a b Ga Gb);
    [setoid_rewrite L .. | apply E]; exact W.
Qed.

(* Exchange the players, and scale lambda out of what is then Bazza's cap. *)
Lemma linear_bazza_first p q lambda : 0 < p -> 0 < q -> 0 < lambda ->
  greedy_band (power_game p q lambda 1 1 1 Bazza) lambda (threshold p q).
Proof.
  intros Hp Hq Hl; pose (f x := 1 / x ^^ (q / p)).
  assert (falls : forall x y, 0 < x -> (x < y -> f y < f x) /\ (x = y -> f y = f x)).
  { intros x y X; split; [intros H | now intros ->]; unfold f, Rdiv at 1 3; rewrite !Rmult_1_l.
    apply Rinv_lt_contravar; [apply Rmult_lt_0_compat; apply power_pos; lra | apply power_lt; auto using ratio_pos, Rlt_le]. }
  assert (one : f 1 = 1) by (unfold f; rewrite power_1_l; lra).
  assert (edge : f (threshold p q) = threshold q p).
  { unfold f, threshold; rewrite power_power, !power_Rpower by lra; unfold Rdiv at 1; rewrite Rmult_1_l, <- Rpower_Ropp; f_equal; field; lra. }
  destruct (linear_alice_first q p (f lambda) Hq Hp) as (A & B & D); [apply ratio_pos; [lra | now apply power_pos] |].
  destruct (mu_scales_away q p 1 1 lambda 1 Alice Hp Hl) as (_ & _ & _ & wins & draws & _); fold (f lambda) in wins, draws.
  rewrite <- wins in A, B; rewrite <- draws in D; clear wins draws.
  destruct (exchange_holds p q (fun n => lambda * INR n ^^ 1) (fun n => 1 * INR n ^^ 1) Bazza) as (_ & _ & _ & G).
  destruct (exchange_holds q p (fun n => 1 * INR n ^^ 1) (fun n => lambda * INR n ^^ 1) Alice) as (_ & L & E & _).
  pose proof (threshold_pos p q) as HL; pose proof (falls 1 lambda Rlt_0_1); pose proof (falls lambda 1 Hl).
  pose proof (falls _ lambda HL); pose proof (falls lambda (threshold p q) Hl); rewrite one, edge in *; clearbody f.
  repeat split; intros band a b Ga%G Gb%G; [destruct (fun H => B H b a Gb Ga) as [n N%L] | destruct (fun H => A H b a Gb Ga) as [n N%L] | apply E, D];
    try easy; try (now exists n); revert band; unfold Rmin, Rmax; repeat destruct Rle_dec; lra.
Qed.

Ltac by_band := red; intros; subst; unfold game_at; destruct Req_EM_T; [now apply linear_bazza_first | now apply linear_alice_first].

Theorem linear_alice : linear_alice_statement. Proof. by_band. Qed.
Theorem linear_bazza : linear_bazza_statement. Proof. by_band. Qed.
Theorem linear_draw : linear_draw_statement. Proof. by_band. Qed.

(* The first move fills both caps, and every later room is 0. *)
Theorem constant_draw : constant_draw_statement.
Proof.
  intros p q lambda alpha beta F Hp Hq _ -> -> ->; apply greedy_drawn_rooms; [now intros [] |]; set (g := game_at _ _ _ _ _ _).
  assert (caps : forall P n, cap g P (S n) = 1) by (intros [] n; cbn -[INR]; rewrite power_0_r by (apply lt_0_INR; lia); ring).
  assert (start : room g 1 = 1) by (rewrite room_S; unfold gain; rewrite caps; cbn [room Nat.leb]; rewrite power_0_l; ring).
  assert (later : forall n, room g (S (S n)) = 0).
  { induction n as [| n IH]; rewrite room_S; [rewrite start, power_1_l | rewrite IH, power_0_l];
      unfold gain; cbn [Nat.leb Nat.sub]; rewrite !caps; ring. }
  intros [| [| n]]; [simpl | rewrite start | rewrite later]; lra.
Qed.

(** * Where the last turns exist *)

Theorem general_optimal_end_exists : general_optimal_end_exists_statement.
Proof. intros p q lambda alpha beta F _ _ _ ([] & n & _ & W%wins_in_time)%optimal_end_reached _ []; tauto. Qed.

Theorem general_greedy_end_exists : general_greedy_end_exists_statement.
Proof.
  intros p q lambda alpha beta F Hp Hq _ D%the_fits _; assert (positive : positive_exponents (game_at p q lambda alpha beta F)) by now intros [].
  apply (greedy_end_fits _ positive) in D as (P & n & _ & _ & N & _); rewrite (greedy_drawn_rooms _ positive); intros D; specialize (D n); lra.
Qed.
