(* When the quantities of Language.v are defined, and what they then are. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia.
From Ineko Require Import Rules Statements Language Power Budgets Optimal Phi Recurrence Fate Greedy Syntax.
From Ineko Require Import GeneralLanguage GeneralQuantities.
Open Scope R_scope.
Set Default Proof Using "All".

Definition names (D : R -> Prop) x := defined D /\ the D = x.

Section Quantities.
Variables p q lambda : R.
Hypotheses (Hp : 0 < p) (Hq : 0 < q) (Hlambda : 0 < lambda).
Notation L := (threshold p q).
Notation s1 := (greedy_start p lambda).
Notation best := (greedy_move p q lambda).
Let is_greedy := greedy_move_greedy p q lambda Hp Hq.

(** * Play *)

Lemma optimal_cases :
  (wins p q lambda Alice <-> lambda > L) /\ (wins p q lambda Bazza <-> lambda < L) /\ (drawn p q lambda <-> lambda = L).
Proof. unfold drawn; destruct (optimal_outcome_holds p q lambda Hp Hq Hlambda) as [-> ->]; lra. Qed.

Lemma greedy_cases :
  (greedy_wins p q lambda Alice <-> lambda > Rmax 1 L) /\ (greedy_wins p q lambda Bazza <-> lambda < Rmin 1 L) /\
  (greedy_drawn p q lambda <-> Rmin 1 L <= lambda <= Rmax 1 L).
Proof.
  pose proof (greedy_outcome_holds p q lambda Hp Hq Hlambda) as G; cbv zeta in G.
  split; [| split]; (split; [intros H; apply (G _ _ is_greedy is_greedy), H; exact is_greedy |]);
    intros H a b Ga Gb; now apply (G a b Ga Gb).
Qed.

Lemma optimal_end_is P n : least (wins_by p q lambda P) n -> names (optimal_end p q lambda) (INR n).
Proof.
  assert (W : forall P n, least (wins_by p q lambda P) n -> wins p q lambda P).
  { intros P' m [(s & ? & W) _]; exists s; split; [easy |]; intros t (k & _ & ?)%W; eauto. }
  intros H; apply the_only; [now exists P, n |]; intros y (P' & m & -> & H').
  pose proof (W _ _ H); pose proof (W _ _ H'); destruct optimal_cases as (A & B & _).
  destruct P, P'; rewrite ?A, ?B in *; try lra; f_equal; eapply least_unique; eassumption.
Qed.

Lemma greedy_end_is n : ends_on p q lambda s1 n -> names (greedy_end p q lambda) (INR n).
Proof.
  pose proof (greedy_last_turn p q lambda Hp Hq Hlambda) as G; intros E; apply the_only.
  - intros a b Ga Gb; destruct (proj2 (G a b Ga Gb n) E); eauto.
  - intros y H; destruct (H _ _ is_greedy is_greedy) as (P & m & -> & ?).
    f_equal; apply (least_unique _ _ _ E), (G _ _ is_greedy is_greedy); eauto.
Qed.

Lemma orbit_end_is s n : ends_on p q lambda s n -> names (orbit_end p q lambda s) (INR n).
Proof. intros E; apply the_only; [now exists n |]; intros y (m & -> & E'); f_equal; exact (least_unique _ _ _ E E'). Qed.

Lemma orbit_limit_is s l :
  has_outcome p q lambda s Draw -> Un_cv (alice_move p q lambda s) l -> names (orbit_limit p q lambda s) l.
Proof. intros D C; apply the_only; [easy |]; intros y [_ C']; exact (UL_sequence _ _ _ C C'). Qed.

Lemma greedy_limit_is l :
  has_outcome p q lambda s1 Draw -> Un_cv (alice_move p q lambda s1) l -> names (greedy_limit p q lambda) l.
Proof.
  intros D C; pose proof (proj1 (draw_alive p q lambda Hp Hq s1) D) as A; apply the_only.
  - intros a b Ga Gb; exists (alice_move p q lambda s1); split; [easy |]; intros k.
    destruct (game_follows p q lambda Hp Hq Hlambda a b Ga Gb k) as [h R]; [auto |].
    exists h; split; [apply R | apply alice_follows; auto; apply A].
  - intros y H; destruct (H _ _ is_greedy is_greedy) as (s & C' & moves); apply (UL_sequence _ _ _ C).
    refine (Un_cv_ext _ _ _ _ C'); intros k; destruct (moves k) as (h & E & O).
    exact (greedy_alice_move p q lambda Hp Hq Hlambda _ _ is_greedy is_greedy _ _ _ O E).
Qed.

(** * Roots *)

Lemma domain_top s : in_domain q s <-> 0 <= s <= top q.
Proof.
  unfold in_domain; pose proof (top_power_q p q Hp Hq); pose proof (top_gt_1 p q Hp Hq).
  pose proof (power_le s (top q) q Hq); pose proof (power_le_inv s (top q) q Hq); lra.
Qed.

Lemma root_in_band s : root p q lambda s -> Rmin 1 L <= lambda <= Rmax 1 L.
Proof. intros [H%domain_top E]; pose proof (phi_range p q Hp Hq s H); lra. Qed.

Lemma both_roots s t : p <> q -> is_s_minus p q lambda s -> is_s_plus p q lambda t ->
  names (s_minus p q lambda) s /\ names (s_plus p q lambda) t.
Proof.
  intros N S T; pose proof (top_gt_1 p q Hp Hq).
  assert (R : forall x, root p q lambda x <-> x = s \/ x = t).
  { intros x; unfold root; rewrite domain_top; split; [intros [] | destruct S, T; intros [-> | ->]; lra].
    destruct (Rle_dec x 1); [left; eapply (s_minus_unique p q) | right; eapply (s_plus_unique p q)];
      try eassumption; split; lra. }
  assert (one_or_two_roots p q lambda) by now exists s, t.
  destruct S, T; split; apply the_only; try (split; [easy | split; [apply R; auto | intros x ?%R; lra]]);
    intros y (_ & Y%R & extreme); pose proof (extreme s); pose proof (extreme t); rewrite R in *; lra.
Qed.

Lemma s_minus_is s : p <> q -> is_s_minus p q lambda s -> names (s_minus p q lambda) s.
Proof.
  intros N S; pose proof (top_gt_1 p q Hp Hq); destruct (fixed_points_exist p q Hp Hq lambda) as [_ [t T]].
  - apply (root_in_band s); destruct S; split; [apply domain_top |]; lra.
  - now apply (both_roots s t).
Qed.

Lemma s_plus_is t : p <> q -> is_s_plus p q lambda t -> names (s_plus p q lambda) t.
Proof.
  intros N T; destruct (fixed_points_exist p q Hp Hq lambda) as [[s S] _].
  - apply (root_in_band t); destruct T; split; [apply domain_top |]; lra.
  - now apply (both_roots s t).
Qed.

(* The domain holds three points: 0, 1 and its end. *)
Lemma root_counts_differ :
  ~ (no_root p q lambda /\ one_or_two_roots p q lambda) /\ ~ (no_root p q lambda /\ only_roots p q lambda) /\
  ~ (one_or_two_roots p q lambda /\ only_roots p q lambda).
Proof.
  pose proof (top_gt_1 p q Hp Hq); repeat split.
  - intros (N & s & t & R); apply (N s), R; auto.
  - intros [N A]; apply (N 0), A, domain_top; lra.
  - intros [(s & t & R) A]; pose proof (A 0); pose proof (A 1); pose proof (A (top q)).
    rewrite R, domain_top in *; lra.
Qed.
End Quantities.

(** * A question has one answer *)

Definition rivals a b :=
  match a, b with
  | Optimal _, Optimal _ | Syntax.Greedy _, Syntax.Greedy _ | Orbit _, Orbit _ | Roots _, Roots _
  | GeneralOptimal _, GeneralOptimal _ | GeneralGreedy _, GeneralGreedy _ =>
      negb (atom_beq (Is a) (Is b))
  | _, _ => false
  end.

Lemma rivals_exclude v a b : admissible v -> rivals a b = true -> answered v a -> ~ answered v b.
Proof.
  intros (Hp & Hq & Hl & _); pose proof (Rmin_l 1 (threshold (v 0%nat) (v 1%nat))).
  pose proof (Rmax_l 1 (threshold (v 0%nat) (v 1%nat))).
  destruct a as [o | o | o | n | o | o], b as [o' | o' | o' | n' | o' | o']; try easy.
  - destruct (optimal_cases _ _ _ Hp Hq Hl) as (A & B & D), o, o'; try easy; cbn [answered]; rewrite ?A, ?B, ?D; lra.
  - destruct (greedy_cases _ _ _ Hp Hq Hl) as (A & B & D), o, o'; try easy; cbn [answered]; rewrite ?A, ?B, ?D; lra.
  - intros R A B; rewrite (outcome_unique _ _ _ Hp Hq _ _ _ A B) in R; now destruct o'.
  - destruct (root_counts_differ _ _ _ Hp Hq Hl) as (A & B & D), n, n'; try easy; cbn [answered]; tauto.
  - pose proof (one_winner (game_in v) Alice Bazza) as A; assert (Alice <> Bazza) by discriminate.
    destruct o, o'; try discriminate; cbn [answered]; unfold general_drawn, general_wins; tauto.
  - destruct (greedy_outcomes_differ _ (game_in_positive v Hp Hq)) as [A D]; pose proof (D Alice); pose proof (D Bazza).
    destruct o, o'; try discriminate; cbn [answered]; tauto.
Qed.
