(* The caps and gains of the general game, and its rooms if p = q. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia.
From Ineko Require Import Rules Power Syntax.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralGreedy GeneralLanguage GeneralQuantities.
Open Scope R_scope.

(** * Powers of turns *)

(* How much n^a exceeds m^a.  Turn 0, before the first, counts as 0. *)
Definition span a (m n : nat) := INR n ^^ a - INR m ^^ a.

Lemma span_0 a n : span a 0 n = INR n ^^ a.
Proof. unfold span; simpl; rewrite power_0_l; ring. Qed.

Lemma span_nonneg a m n : 0 <= a -> (m <= n)%nat -> 0 <= span a m n.
Proof.
  intros A M%le_INR; destruct m; [rewrite span_0; apply power_nonneg |]; pose proof (lt_0_INR (S m) ltac:(lia)).
  unfold span; rewrite !power_Rpower by lra; apply Rge_le, Rge_minus, Rle_ge, Rle_Rpower_l; lra.
Qed.

Lemma higher_exponent x a b : 1 <= x -> a <= b -> x ^^ a <= x ^^ b.
Proof. intros; rewrite !power_Rpower by lra; now apply Rle_Rpower. Qed.

(* n^a - m^a is m^a ((n/m)^a - 1), and both factors rise with a. *)
Lemma span_rises a b m n : 0 <= a <= b -> (m < n)%nat -> span a m n <= span b m n.
Proof.
  intros A M; destruct m as [| m]; [rewrite !span_0; apply higher_exponent; [apply (le_INR 1) | ]; easy |].
  apply lt_INR in M; pose proof (le_INR 1 (S m) ltac:(lia)) as X; change (INR 1) with 1 in X; unfold span.
  set (x := INR (S m)) in *; set (k := INR n / x); replace (INR n) with (x * k) in * by (unfold k; field; lra).
  assert (K : 1 <= k) by nra; rewrite !power_mult by lra.
  pose proof (higher_exponent x a b X (proj2 A)); pose proof (higher_exponent k a b K (proj2 A)).
  pose proof (higher_exponent k 0 a K (proj1 A)) as one; rewrite (power_Rpower k 0), Rpower_O in one by lra.
  pose proof (power_nonneg x a); nra.
Qed.

Lemma span_convex a n : 1 <= a -> (1 <= n)%nat -> span a (n - 2) n <= span a n (n + 2).
Proof.
  intros A N%lt_0_INR; unfold span.
  assert (T : forall u, 0 <= u -> tangent a (INR n) u <= u ^^ a).
  { intros u U; destruct (Req_dec u (INR n)) as [-> | E]; [unfold tangent; lra |].
    destruct A as [A | <-]; [now apply Rlt_le, above_tangent_strict |].
    unfold tangent; rewrite Rminus_diag_eq, !power_1_r, power_Rpower, Rpower_O; lra. }
  pose proof (T _ (pos_INR (n - 2))); pose proof (T _ (pos_INR (n + 2))); unfold tangent in *.
  assert (INR n + INR n <= INR (n - 2) + INR (n + 2)) by (rewrite <- !plus_INR; apply le_INR; lia).
  assert (0 <= a * INR n ^^ (a - 1)) by (pose proof (power_nonneg (INR n) (a - 1)); nra); nra.
Qed.

(** * The game at a point *)

Definition factor (v : point) P := match P with Alice => v 2%nat | Bazza => 1 end.
Definition growth (v : point) P := match P with Alice => v 4%nat | Bazza => v 5%nat end.

(* What every step needs of the game. *)
Definition playable (v : point) := 0 < v 0%nat /\ 0 < v 1%nat /\ (forall P, 0 < factor v P) /\ forall P, 0 <= growth v P.

Lemma playable_positive v : playable v -> positive_exponents (game_in v).
Proof. intros (? & ? & _); now apply game_in_positive. Qed.

Lemma cap_at v P n : cap (game_in v) P n = factor v P * span (growth v P) 0 n.
Proof. rewrite span_0; now destruct P. Qed.
Lemma cap_at_0 v P : cap (game_in v) P 0 = 0.
Proof. rewrite cap_at; unfold span; ring. Qed.

Lemma gain_from_caps g n : (forall P, cap g P 0 = 0) -> gain g n = cap g (whose g n) n - cap g (whose g n) (n - 2).
Proof. intros Z; unfold gain; destruct (Nat.leb_spec n 2); [replace (n - 2)%nat with 0%nat by lia; now rewrite Z | easy]. Qed.

Lemma gain_at v n : let P := whose (game_in v) n in gain (game_in v) n = factor v P * span (growth v P) (n - 2) n.
Proof. cbv zeta; rewrite (gain_from_caps _ _ (cap_at_0 v)), !cap_at; unfold span; ring. Qed.

(** * Equal exponents *)

Definition level g := forall P Q, exponent g P / exponent g Q = 1.

Lemma level_at v : 0 < v 0%nat -> v 0%nat = v 1%nat -> level (game_in v).
Proof. intros ? E [] []; cbn; rewrite <- ?E; field; lra. Qed.

Lemma level_room g n : level g -> (forall P, cap g P 0 = 0) -> reaches g (S n) ->
  room g (S n) = cap g (whose g (S n)) (S n) - cap g (whose g n) n.
Proof.
  intros L Z; induction n as [| n IH]; intros [H N]%reaches_S; rewrite room_S, L, power_1_r, gain_from_caps by easy.
  - cbn [room Nat.sub]; rewrite !Z; ring.
  - rewrite (IH H), whose_SS; replace (S (S n) - 2)%nat with n by lia; ring.
Qed.
