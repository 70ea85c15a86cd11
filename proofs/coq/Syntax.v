(* Expressions and atoms as data, and what they denote.

   A reviewer need not read this file or any that builds on it: Coq checks that
   the denotation of the data is the theorem as it is written. *)
Set Warnings "-deprecated".
From Coq Require Import Arith ZArith Reals QArith Qreals List Lra Lia Bool FunctionalExtensionality.
From Ineko Require Import Rules Language GeneralLanguage Power.
Import ListNotations.
Open Scope R_scope.

(* vm_compute evaluates arguments first, so these must not be functions. *)
Notation "a &&& b" := (match a with true => b | false => false end) (at level 40, left associativity).
Notation "a ||| b" := (match a with true => true | false => b end) (at level 50, left associativity).
Fixpoint every {A} (f : A -> bool) l := match l with [] => true | x :: l => f x &&& every f l end.
Fixpoint some {A} (f : A -> bool) l := match l with [] => false | x :: l => f x ||| some f l end.

Lemma every_spec {A} (f : A -> bool) l : every f l = true -> forall x, In x l -> f x = true.
Proof. induction l as [| y l IH]; [easy |]; intros []%andb_prop x [<- | ?]; auto. Qed.
Lemma some_spec {A} (f : A -> bool) l : some f l = true -> exists x, In x l /\ f x = true.
Proof.
  induction l as [| y l IH]; [easy |]; intros [? | (x & ? & ?)%IH]%orb_prop; simpl; eauto.
Qed.

(* Takes apart every test that is known to have passed. *)
Ltac passed := repeat match goal with
  | H : _ &&& _ = true |- _ => apply andb_prop in H as [? ?]
  | H : _ ||| _ = true |- _ => apply orb_prop in H as [H | H]
  | H : false = true |- _ => discriminate H
  end.

Inductive quantity :=
| SMinus | SPlus | OptimalEnd | GreedyEnd | GreedyLimit | OrbitEnd | OrbitLimit | Move (k : positive)
| GeneralOptimalEnd | GeneralGreedyEnd | Room (n : positive).
(* [FixedPoint Lower] is s_minus, and [FixedPoint Upper] is s_plus, as a function of lambda. *)
Inductive side := Lower | Upper.
Inductive function := Negate | Sqrt | Cbrt | Exp | Ln | Abs | Phi | FixedPoint (s : side).
(* [Power] is the ^^ of Rules.v, and has no written form. *)
Inductive operator := Add | Sub | Mul | Div | Pow | Min | Max | Power.
(* [Number n d k] is n/d * 10^k.  Variables 0 to 3 are p, q, lambda and the start.
   The general game also reads variables 4 to 6, as alpha, beta and first.  To all else they are like any other. *)
Inductive expr :=
| Number (n : Z) (d : positive) (k : Z) | Var (i : nat) | Pi | Ratio | Threshold
| Quantity (x : quantity) | Apply (f : function) (a : expr) | Binary (o : operator) (a b : expr).

Inductive relation := Less | AtMost | Equal | Unequal | AtLeast | Greater.
Inductive roots := NoRoot | SomeRoots | AllRoots.
Inductive answer :=
| Optimal (o : outcome) | Greedy (o : outcome) | Orbit (o : outcome) | Roots (n : roots)
| GeneralOptimal (o : outcome) | GeneralGreedy (o : outcome).
Inductive connective := And | Or | Iff.
(* The parts of [Not] and [Joined] have their conditions written out among them. *)
Inductive atom :=
| Compare (a : expr) (r : relation) (b : expr) | Is (w : answer) | IsNot (w : answer)
| Even (a : expr) | Odd (a : expr) | HasValue (a : expr) | HasPower (a b : expr) | Exists (x : quantity)
| ExistsAt (s : side) (a : expr) | Not (a : atom) | Joined (c : connective) (a b : atom).

Scheme Equality for side.
Scheme Equality for function.
Scheme Equality for operator.
Scheme Equality for relation.
Scheme Equality for expr.
Scheme Equality for atom.
Definition same_expr := internal_expr_dec_bl.
Definition same_atom := internal_atom_dec_bl.

Definition member (a : atom) := some (atom_beq a).
Lemma member_spec a l : member a l = true -> In a l.
Proof. now intros (b & ? & ->%same_atom)%some_spec. Qed.

Declare Scope expr_scope.
Delimit Scope expr_scope with E.
Bind Scope expr_scope with expr.
Arguments Number n%Z d%positive k%Z.
Arguments Var i%nat.
Arguments Apply f a%E.
Arguments Binary o a%E b%E.
Arguments Compare a%E r b%E.
Notation "$ n" := (Number n 1 0) (at level 1, format "$ n").
Notation "- a" := (Apply Negate a) : expr_scope.
Infix "+" := (Binary Add) : expr_scope.
Infix "-" := (Binary Sub) : expr_scope.
Infix "*" := (Binary Mul) : expr_scope.
Infix "/" := (Binary Div) : expr_scope.
Fixpoint join c l := match l with [] => HasValue $0 | [a] => a | a :: l => Joined c a (join c l) end.
Definition all_of := join And.
Definition any_of := join Or.
Definition constant (c : Q) := Number (Qnum c) (Qden c) 0.

(** * Values *)

Definition point := nat -> R.

(* The term that Coq makes of a numeral such as 6.3e-71. *)
Definition numeral n d k :=
  let m := match d with 1%positive => IZR n | _ => Q2R (n # d) end in
  match k with Z0 => m | Zpos k => m * IZR (Z.pow_pos 10 k) | Zneg k => m / IZR (Z.pow_pos 10 k) end.

Section Meaning.
Variable v : point.
Notation p := (v 0%nat).
Notation q := (v 1%nat).
Notation lambda := (v 2%nat).
Notation first := (v 3%nat).

Definition game_in := game_at p q lambda (v 4%nat) (v 5%nat) (v 6%nat).

Definition describe x :=
  match x with
  | SMinus => s_minus p q lambda | SPlus => s_plus p q lambda
  | OptimalEnd => optimal_end p q lambda
  | GreedyEnd => greedy_end p q lambda | GreedyLimit => greedy_limit p q lambda
  | OrbitEnd => orbit_end p q lambda first | OrbitLimit => orbit_limit p q lambda first
  | Move k => orbit_move p q lambda first k
  | GeneralOptimalEnd => general_optimal_end game_in | GeneralGreedyEnd => general_greedy_end game_in
  | Room n => general_room game_in n
  end.

Definition fixed_point s := match s with Lower => s_minus p q | Upper => s_plus p q end.

Definition operate o x y :=
  match o with
  | Add => x + y | Sub => x - y | Mul => x * y | Div => x / y | Pow => x ** y
  | Min => Rmin x y | Max => Rmax x y | Power => x ^^ y
  end.

Definition apply f x :=
  match f with
  | Negate => - x | Sqrt => sqrt x | Cbrt => cbrt x | Exp => exp x | Ln => ln x | Abs => Rabs x
  | Phi => phi p q x | FixedPoint s => the (fixed_point s x)
  end.

Fixpoint value e :=
  match e with
  | Number n d k => numeral n d k | Var i => v i | Pi => PI
  | Ratio => p / q | Threshold => threshold p q | Quantity x => the (describe x)
  | Apply f a => apply f (value a) | Binary o a b => operate o (value a) (value b)
  end.

Definition related r x y :=
  match r with
  | Less => x < y | AtMost => x <= y | Equal => x = y | Unequal => x <> y
  | AtLeast => x >= y | Greater => x > y
  end.

Definition answered w :=
  match w with
  | Optimal AliceWins => wins p q lambda Alice | Optimal BazzaWins => wins p q lambda Bazza
  | Optimal Draw => drawn p q lambda
  | Greedy AliceWins => greedy_wins p q lambda Alice | Greedy BazzaWins => greedy_wins p q lambda Bazza
  | Greedy Draw => greedy_drawn p q lambda
  | Orbit o => has_outcome p q lambda first o
  | Roots NoRoot => no_root p q lambda | Roots SomeRoots => one_or_two_roots p q lambda
  | Roots AllRoots => only_roots p q lambda
  | GeneralOptimal AliceWins => general_wins game_in Alice | GeneralOptimal BazzaWins => general_wins game_in Bazza
  | GeneralOptimal Draw => general_drawn game_in
  | GeneralGreedy AliceWins => general_greedy_wins game_in Alice
  | GeneralGreedy BazzaWins => general_greedy_wins game_in Bazza
  | GeneralGreedy Draw => general_greedy_drawn game_in
  end.

(* What an atom says, if its parts are defined. *)
Fixpoint says a :=
  match a with
  | Compare a r b => related r (value a) (value b)
  | Is w => answered w | IsNot w => ~ answered w
  | Even a => even (value a) | Odd a => odd (value a) | HasValue _ => True
  | HasPower a b => has_power (value a) (value b) | Exists x => defined (describe x)
  | ExistsAt s a => defined (fixed_point s (value a))
  | Not a => ~ says a
  | Joined And a b => says a /\ says b | Joined Or a b => says a \/ says b | Joined Iff a b => says a <-> says b
  end.

Definition all_say l := forall a, In a l -> says a.
Definition admissible := 0 < p /\ 0 < q /\ 0 < lambda /\ 0 <= first.
End Meaning.

(** * Domains *)

Definition has_slack a := Compare $0 AtMost ($2 - Binary Power a (Var 1)).

Fixpoint domain e :=
  match e with
  | Quantity x => [Exists x]
  | Apply f a => domain a ++
      match f with
      | Sqrt => [Compare $0 AtMost a] | Ln => [Compare $0 Less a]
      | Phi => [Compare $0 AtMost a; has_slack a] | FixedPoint s => [ExistsAt s a]
      | _ => []
      end
  | Binary o a b => domain a ++ domain b ++
      match o with Div => [Compare b Unequal $0] | Pow => [HasPower a b] | _ => [] end
  | _ => []
  end.

Definition conditions a :=
  match a with
  | Compare a _ b | HasPower a b => domain a ++ domain b
  | Even a | Odd a | HasValue a | ExistsAt _ a => domain a
  | _ => []
  end.

(* Atoms hold if all that this list says is so. *)
Definition with_conditions l := flat_map conditions l ++ l.
Definition hold v l := all_say v (with_conditions l).

Lemma all_say_app v l m : all_say v (l ++ m) <-> all_say v l /\ all_say v m.
Proof. unfold all_say; rewrite <- !Forall_forall; apply Forall_app. Qed.
Lemma all_say_cons v a l : all_say v (a :: l) <-> says v a /\ all_say v l.
Proof. unfold all_say; rewrite <- !Forall_forall; apply Forall_cons_iff. Qed.
Lemma all_say_nil v : all_say v [] <-> True.
Proof. now split. Qed.
Global Hint Rewrite all_say_app all_say_cons all_say_nil : say.

Lemma hold_app v l m : hold v (l ++ m) <-> hold v l /\ hold v m.
Proof. unfold hold, with_conditions; rewrite flat_map_app, !all_say_app; tauto. Qed.
Lemma hold_one v a : hold v [a] <-> all_say v (conditions a) /\ says v a.
Proof. unfold hold, with_conditions; simpl; autorewrite with say; tauto. Qed.
Lemma hold_each v l : hold v l <-> forall a, In a l -> hold v [a].
Proof.
  induction l as [| a l IH]; [now split |].
  rewrite (hold_app v [a] l), IH; simpl; split; [intros [] b [<- | ?] |]; auto.
Qed.

Fixpoint conjuncts a := match a with Joined And a b => conjuncts a ++ conjuncts b | _ => [a] end.

Lemma conjuncts_say v a : all_say v (conjuncts a) <-> says v a.
Proof. induction a as [| | | | | | | | | | [] a IHa b IHb]; cbn [conjuncts]; autorewrite with say; cbn [says]; tauto. Qed.
Lemma all_of_says v l : says v (all_of l) <-> all_say v l.
Proof. unfold all_of; induction l as [| a l IH]; [now split |]; rewrite all_say_cons, <- IH; destruct l; simpl; tauto. Qed.

(** * Numerals and powers *)

Lemma numeral_value n d k : numeral n d k = IZR n / IZR (Zpos d) * powerRZ 10 k.
Proof.
  unfold numeral; replace (match d with 1%positive => _ | _ => _ end) with (IZR n / IZR (Zpos d))
    by (destruct d; unfold Q2R; simpl; field; now apply not_0_IZR).
  destruct k; rewrite ?Zpower_pos_powerRZ; simpl; unfold Rdiv; ring.
Qed.

Lemma constant_value v c : value v (constant c) = Q2R c.
Proof. unfold constant; cbn [value]; rewrite numeral_value; unfold Q2R; simpl; lra. Qed.

Lemma the_fits D : defined D -> D (the D).
Proof. exact (proj2_sig (description D)). Qed.

Lemma the_only (D : R -> Prop) x : D x -> (forall y, D y -> x = y) -> defined D /\ the D = x.
Proof.
  intros fits only; assert (H : defined D) by now exists x.
  split; [| symmetry; apply only, the_fits]; assumption.
Qed.

Lemma Int_part_IZR n : Int_part (IZR n) = n.
Proof. unfold Int_part; rewrite <- (tech_up (IZR n) (n + 1)); rewrite ?plus_IZR; lia || lra. Qed.

Lemma raise_nonneg x y : 0 <= x -> x ** y = x ^^ y.
Proof. intros; unfold raise; destruct Rlt_dec; lra. Qed.

Lemma raise_fractional x y : ~ whole y -> x ** y = x ^^ y.
Proof.
  intros; unfold raise; destruct Rlt_dec; [destruct Req_EM_T |]; try easy.
  rewrite power_nonpos; lra.
Qed.

Lemma raise_whole x n : x <> 0 \/ n <> 0%Z -> x ** IZR n = powerRZ x n.
Proof.
  intros H; unfold raise; rewrite Int_part_IZR; destruct Rlt_dec; [now destruct Req_EM_T |].
  destruct (Req_dec x 0) as [-> |].
  - rewrite power_0_l; destruct n; [tauto | ..]; simpl; rewrite pow_i, ?Rinv_0 by lia; easy.
  - rewrite power_Rpower, powerRZ_Rpower; lra.
Qed.

Lemma exp_le x y : x <= y -> exp x <= exp y.
Proof. intros [H%exp_increasing | ->]; lra. Qed.
Lemma ln_le x y : 0 < x -> x <= y -> ln x <= ln y.
Proof. intros ? [H%ln_increasing | ->]; lra. Qed.

Lemma sqrt_power x : sqrt x = x ^^ (1 / 2).
Proof.
  destruct (Rlt_le_dec 0 x); [| now rewrite power_nonpos, sqrt_neg_0].
  rewrite power_Rpower, <- Rpower_sqrt by assumption; f_equal; lra.
Qed.

(** * Rewriting *)

(* Rebuilds a tree from the leaves up. *)
Fixpoint rebuild (change : expr -> expr) e :=
  change match e with
  | Apply f a => Apply f (rebuild change a)
  | Binary o a b => Binary o (rebuild change a) (rebuild change b)
  | _ => e
  end.

Lemma rebuild_value v change e :
  (forall e, value v (change e) = value v e) -> value v (rebuild change e) = value v e.
Proof. intros H; induction e; simpl; rewrite H; simpl; congruence. Qed.

Definition phi_formula o a := (Binary o a (Var 0) + Binary o ($2 - Binary o a (Var 1)) (Var 0 / Var 1))%E.

(* Leaves no r, L, phi or root, and makes L the same as 2^(p/q - 1). *)
Definition unfold := rebuild (fun e =>
  match e with
  | Ratio => Var 0 / Var 1
  | Threshold => Binary Power $2 (Var 0 / Var 1 - $1)
  | Binary Pow a b => if expr_beq a $2 then Binary Power a b else e
  | Apply Phi a => phi_formula Power a
  | Apply Sqrt a => Binary Power a ($1 / $2)
  | Apply Cbrt a => Binary Power a ($1 / $3) - Binary Power (- a) ($1 / $3)
  | _ => e
  end)%E.

Lemma unfold_value v e : value v (unfold e) = value v e.
Proof.
  apply rebuild_value; intros [| | | | | | [] | [] a b]; try (simpl; now rewrite ?sqrt_power).
  destruct (expr_beq a $2) eqn:E; [apply same_expr in E as -> | easy]; symmetry; apply raise_nonneg; simpl; lra.
Qed.

Fixpoint mentions (test : expr -> bool) e :=
  test e ||| match e with
  | Apply _ a => mentions test a | Binary _ a b => mentions test a ||| mentions test b
  | _ => false
  end.

Definition unknown e := match e with Var _ | Quantity _ | Apply (FixedPoint _) _ => true | _ => false end.

Fixpoint unknowns e :=
  match e with
  | Var _ | Quantity _ | Apply (FixedPoint _) _ => [e]
  | Apply _ a => unknowns a | Binary _ a b => unknowns a ++ unknowns b | _ => []
  end.

(* The value of a formula in + - * / and numerals of moderate size. *)
Fixpoint fraction e : option Q :=
  match e with
  | Number n d k => if (Z.abs k <=? 400)%Z then Some (Qred ((n # d) * 10 ^ k)) else None
  | Apply Negate a => option_map Qopp (fraction a)
  | Binary ((Add | Sub | Mul | Div) as o) a b =>
      match fraction a, fraction b with
      | Some x, Some y => Some (Qred match o with Add => x + y | Sub => x - y | Mul => x * y | _ => x / y end)
      | _, _ => None
      end
  | _ => None
  end%Q.

Lemma Q2R_red c : Q2R (Qred c) = Q2R c.
Proof. apply Qeq_eqR, Qred_correct. Qed.
Lemma Q2R_whole n : Q2R (n # 1) = IZR n.
Proof. unfold Q2R; simpl; lra. Qed.
Lemma Q2R_inverse c : Q2R (/ c) = / Q2R c.
Proof.
  destruct (Qeq_dec c 0) as [E |]; [| now apply Q2R_inv].
  rewrite (Qeq_eqR _ _ E), (Qeq_eqR (/ c) 0), Q2R_whole, Rinv_0; [| rewrite E]; easy.
Qed.
Lemma Q2R_power c n : Q2R (c ^ n) = powerRZ (Q2R c) n.
Proof.
  destruct n as [| n | n]; [apply Q2R_whole | apply RMicromega.Q2RpowerRZ; right; lia |].
  change (Q2R (/ c ^ Zpos n) = / powerRZ (Q2R c) (Zpos n)).
  rewrite Q2R_inverse, RMicromega.Q2RpowerRZ; [easy | right; lia].
Qed.

Lemma fraction_value v e c : fraction e = Some c -> value v e = Q2R c.
Proof.
  Local Opaque Qred Qpower.
  revert c; induction e as [n d k | | | | | | f a IH | o a IHa b IHb]; try easy; intros c; cbn [fraction value].
  - destruct Z.leb; [intros [= <-] | easy].
    now rewrite numeral_value, Q2R_red, Q2R_mult, Q2R_power, Q2R_whole.
  - destruct f, (fraction a); try easy; intros [= <-]; now rewrite Q2R_opp, <- IH.
  - destruct o, (fraction a), (fraction b); try easy; intros [= <-]; unfold Qdiv;
      rewrite Q2R_red, ?Q2R_minus, ?Q2R_plus, ?Q2R_mult, ?Q2R_inverse, <- IHa, <- IHb; easy.
Qed.

Definition integer e := match fraction e with Some (n # 1) => Some n | _ => None end.
Lemma integer_value v e n : integer e = Some n -> value v e = IZR n.
Proof.
  unfold integer; destruct (fraction e) as [[m []] |] eqn:E; try easy.
  intros [= <-]; now rewrite (fraction_value v _ _ E), Q2R_whole.
Qed.

(** * Substitution *)

Definition substitute (s : nat -> expr) := rebuild (fun e => match e with Var i => s i | _ => e end).

Definition update {A} (v : nat -> A) x t i := if Nat.eqb i x then t else v i.

(* A quantity or an answer depends on no variable from this number on. *)
Definition quantity_reach y := match y with GeneralOptimalEnd | GeneralGreedyEnd | Room _ => 7 | _ => 4 end%nat.
Definition answer_reach w := match w with GeneralOptimal _ | GeneralGreedy _ => 7 | _ => 4 end%nat.

Lemma describe_within (v w : point) y : (forall i, (i < quantity_reach y)%nat -> w i = v i) -> describe w y = describe v y.
Proof. intros H; destruct y; unfold describe, game_in; rewrite !H by (simpl; lia); reflexivity. Qed.
Lemma answered_within (v w : point) a : (forall i, (i < answer_reach a)%nat -> w i = v i) -> answered w a = answered v a.
Proof. intros H; destruct a; unfold answered, game_in; rewrite !H by (simpl; lia); reflexivity. Qed.

Lemma update_beyond (v : point) x t n : Nat.ltb x n = false -> forall i, (i < n)%nat -> update v x t i = v i.
Proof. intros H%Nat.ltb_ge i I; unfold update; destruct (Nat.eqb_spec i x); [lia | easy]. Qed.

(* Whether e depends on the variable x other than by naming it. *)
Definition hides x e :=
  match e with
  | Ratio | Threshold | Apply (Phi | FixedPoint _) _ => Nat.ltb x 2
  | Quantity y => Nat.ltb x (quantity_reach y)
  | _ => false
  end.
Definition depends x := mentions (fun e => hides x e ||| expr_beq e (Var x)).

Lemma update_same (v : point) x : update v x (v x) = v.
Proof. extensionality i; unfold update; now destruct (Nat.eqb_spec i x) as [-> |]. Qed.

Lemma update_twice (v : point) x s t : update (update v x s) x t = update v x t.
Proof. extensionality i; unfold update; now destruct Nat.eqb. Qed.

Lemma update_at (v : point) x t : update v x t x = t.
Proof. unfold update; now rewrite Nat.eqb_refl. Qed.

Lemma substitute_one v x c e : mentions (hides x) e = false ->
  value v (substitute (update Var x c) e) = value (update v x (value v c)) e.
Proof.
  unfold substitute; induction e as [| i | | | | y | f a IH | o a IHa b IHb]; cbn [mentions hides rebuild];
    try (now destruct x as [| [| [| []]]]).
  - unfold update; simpl; now destruct Nat.eqb.
  - intros [H _]%orb_false_elim; cbn [value]; f_equal; symmetry; now apply describe_within, update_beyond.
  - intros [H1 H2]%orb_false_elim; simpl; rewrite (IH H2); destruct f; try easy;
      now destruct x as [| []].
  - intros [H1 H2]%orb_false_elim; simpl; now rewrite IHa, IHb.
Qed.

Lemma independent v x t e : depends x e = false -> value (update v x t) e = value v e.
Proof.
  unfold depends; induction e as [| i | | | | y | f a IH | o a IHa b IHb]; cbn [mentions hides];
    try (now destruct x as [| [| [| []]]]).
  - unfold update; cbn [value]; destruct (Nat.eqb_spec i x) as [-> |]; [| easy].
    now rewrite (internal_expr_dec_lb _ _ eq_refl).
  - intros [[H _]%orb_false_elim _]%orb_false_elim; cbn [value]; f_equal; now apply describe_within, update_beyond.
  - intros [H1 H2]%orb_false_elim; simpl; rewrite (IH H2); destruct f; try easy;
      now destruct x as [| []].
  - intros [H1 H2]%orb_false_elim; simpl; now rewrite IHa, IHb.
Qed.

Fixpoint atom_depends x a :=
  match a with
  | Compare a _ b | HasPower a b => depends x a ||| depends x b
  | Is w | IsNot w => Nat.ltb x (answer_reach w)
  | Even a | Odd a | HasValue a => depends x a
  | Exists y => Nat.ltb x (quantity_reach y) | ExistsAt _ a => Nat.ltb x 2 ||| depends x a
  | Not a => atom_depends x a | Joined _ a b => atom_depends x a ||| atom_depends x b
  end.

Lemma atom_independent v x t a : atom_depends x a = false -> says (update v x t) a <-> says v a.
Proof.
  induction a as [| w | w | | | | | y | s a | a IH | c a IHa b IHb]; cbn [atom_depends says]; intros H;
    try apply orb_false_elim in H as [A B]; rewrite ?independent by easy; try easy.
  1, 2: now rewrite (answered_within v _ w (update_beyond v x t _ H)).
  - now rewrite (describe_within v _ y (update_beyond v x t _ H)).
  - unfold fixed_point; now rewrite !(update_beyond v x t _ A) by lia.
  - now rewrite IH.
  - destruct c; now rewrite IHa, IHb.
Qed.
